// Shows the view that the address names, and passes keys on to it.

import { address, go, here, isQuery } from "address";
import { element, fill, problem } from "dom";
import { ask, isLive, resume } from "source";
import classView from "views/class";
import compare from "views/compare";
import entries from "views/entries";
import entry from "views/entry";
import home from "views/home";
import keywords from "views/keywords";
import search from "views/search";

/** A view that Python wrote into the page. */
const written = id => async () => ({
  title: document.getElementById(id).dataset.title,
  content: document.getElementById(id).content.cloneNode(true),
});

/** The server writes this view, and escapes the names in it, only when it is asked for. */
async function scores() {
  return {
    title: "Scores",
    content: Object.assign(element("template"), { innerHTML: await ask("scores") }).content,
  };
}

// A view returns {title, content, keys, shown}. Its signal is aborted when the user leaves it.
const VIEWS = new Map(
  Object.entries({
    "": home,
    class: classView,
    entries,
    entry,
    scores: written("scores"),
    about: written("about"),
    keys: written("keys"),
    ...(isLive && { search, compare, keywords, scores }),
  }),
);
const REPEATING = new Set(["j", "k", "ArrowDown", "ArrowUp"]); // A held key must never judge twice.
const main = document.querySelector("main"),
  finder = document.getElementById("finder"),
  folderTitle = document.title;
let leaving = new AbortController(),
  keys = {};

async function show() {
  leaving.abort();
  const { signal } = (leaving = new AbortController()),
    { view, values } = here(),
    scroll = history.state?.scroll ?? 0;
  keys = {};
  main.setAttribute("aria-busy", true);
  const unknown = async () => ({ content: element("p.note", "This page has no such view.") });
  const page = await (VIEWS.get(view) ?? unknown)(values, signal).catch(error => ({
    content: problem(error),
  }));
  if (signal.aborted) return;
  fill(main, page.content).removeAttribute("aria-busy");
  keys = page.keys ?? {};
  document.title = page.title ? `${page.title} · ${folderTitle}` : folderTitle;
  for (const each of document.querySelectorAll("header nav a")) {
    each.ariaCurrent =
      each.getAttribute("href") === `#${{ class: "", entry: "entries" }[view] ?? view}`
        ? "page"
        : null;
  }
  (main.querySelector("[data-first]") ?? main).focus({ preventScroll: true });
  page.shown?.();
  returnTo(scroll, signal);
}

/** Parts of a view arrive one by one, so its old place may not be there yet. */
function returnTo(scroll, signal) {
  scrollTo(0, scroll);
  if (scrollY < scroll - 1 && main.querySelector("[aria-busy]"))
    setTimeout(() => signal.aborted || returnTo(scroll, signal), 50);
}

let scrolling;
addEventListener("scroll", () => {
  clearTimeout(scrolling);
  const { signal } = leaving;
  scrolling = setTimeout(
    () => signal.aborted || main.ariaBusy || history.replaceState({ scroll: scrollY }, ""),
    100,
  );
});

addEventListener("keydown", event => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches("input, select"))
    return void (event.key === "Escape" && event.target.blur());
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const action = { ...keys, "/": () => finder.elements.typed.select(), "?": () => go("#keys") }[
    key
  ];
  if (!action) return;
  event.preventDefault();
  if (!event.repeat || REPEATING.has(key)) action();
});

finder.addEventListener("submit", event => {
  event.preventDefault();
  const typed = finder.elements.typed.value.trim();
  finder.reset();
  go(
    isLive && isQuery(typed)
      ? address("search", { q: typed })
      : address("entries", { find: typed }),
  );
});

history.scrollRestoration = "manual";
resume().then(
  () => {
    addEventListener("hashchange", show);
    show();
  },
  error => fill(main, problem(new Error(`This browser cannot show the lexicon: ${error.message}`))),
);
