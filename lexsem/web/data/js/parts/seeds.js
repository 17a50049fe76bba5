// Starting a class from a few seeds, and adding more.

import { address, go } from "address";
import { element, fill, problem } from "dom";
import { field } from "parts/forms";
import { ask } from "source";

let lastStarted = null;

/** Says once which of the seeds just typed do not occur, and offers the nearest terms that do. */
export function missingSeeds(name) {
  const missing = lastStarted?.name === name ? lastStarted.missing : [];
  lastStarted = null;
  const offer = term => [
    " ",
    element(
      "button",
      {
        onclick: () =>
          start(
            name,
            [term],
            missing.filter(m => !m.nearest.includes(term)),
          ),
      },
      term,
    ),
  ];
  return missing.map(({ term, nearest }) =>
    element(
      "p.note",
      `The corpus lacks “${term}”.`,
      nearest.length > 0 && [" Add instead:", nearest.map(offer)],
    ),
  );
}

async function start(name, seeds, stillMissing = []) {
  lastStarted = await ask("start", { name, seeds });
  lastStarted.missing.push(...stillMissing);
  go(address("class", { name: lastStarted.name, show: "all" }));
}

/** For a new class, or for the one that is named. */
export function seedForm(name) {
  const plain = { required: true, autocomplete: "off", spellcheck: "false" };
  const named = element("input", { ...plain, name: "name", placeholder: "FOOD" });
  const seeds = element("input", {
    ...plain,
    name: "seeds",
    autocapitalize: "off",
    placeholder: name ? "" : "bread, rice, olive oil, cheese, apple",
  });
  const status = element("div", { role: "status" });
  const onsubmit = event => {
    event.preventDefault();
    fill(status, element("p.waiting", "Ranking every entry…"));
    const typed = seeds.value
      .split(/[,;\t]/)
      .map(seed => seed.trim())
      .filter(Boolean);
    start(name ?? named.value.trim(), typed).catch(error => fill(status, problem(error)));
  };
  // A pasted column of words would otherwise run together.
  seeds.addEventListener("paste", event => {
    event.preventDefault();
    const pasted = event.clipboardData
      .getData("text")
      .trim()
      .replace(/\s*[\r\n]+\s*/g, ", ");
    seeds.setRangeText(pasted, seeds.selectionStart, seeds.selectionEnd, "end");
  });
  return [
    element(
      "form.controls",
      { onsubmit },
      !name && field("Name", named),
      field(name ? "More seeds, with commas between" : "Seeds, with commas between", seeds, "wide"),
      element("button.primary", name ? "Add" : "Find more like these"),
    ),
    status,
  ];
}
