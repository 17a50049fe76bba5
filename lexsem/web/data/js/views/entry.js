// One entry: its forms, its classes with the evidence, its sketch, and its place in WordNet.

import { changed, entryLink, go, link } from "address";
import { counted, element, fill, joined, later, percent, problem, withCode } from "dom";
import { evidence, sampleLines, verdict } from "parts/evidence";
import { conditions, form, subcorpusField } from "parts/forms";
import { placement } from "parts/placement";
import { similarTerms, sketchColumns } from "parts/sketch";
import { ask, isLive, judge } from "source";

function classSection({ noun, classes }, chosen, answer, status) {
  const tab = each =>
    element(
      `a.${each.decision === "yes" ? "yes" : ""}`,
      { href: changed({ class: each.name }), "aria-current": each === chosen && "page" },
      each.decision === "yes" && "✓ ",
      each.name,
      " ",
      element("small", percent(each.probability)),
    );
  const button = (member, label, key) =>
    element(
      `button.${label.toLowerCase()}`,
      { onclick: () => answer(member) },
      label,
      " ",
      element("kbd", key),
    );
  return element(
    "section",
    element("div.tabs", element("nav", { "aria-label": "Classes" }, classes.map(tab))),
    element(
      "p.verdict",
      verdict(chosen, chosen.name),
      " ",
      link("class", { name: chosen.name, show: "all", term: noun }, "Open the class"),
    ),
    element(
      "div.buttons",
      button(true, "Yes", "y"),
      button(false, "No", "n"),
      chosen.origin === "judged" && button(null, "Clear", "x"),
    ),
    status,
    evidence(chosen.name, noun),
  );
}

function sketchSection(term, { where, class: name }, signal) {
  const kept = Object.entries({ term, class: name ?? "" }).map(([key, value]) =>
    element("input", { type: "hidden", name: key, value }),
  );
  return element(
    "section",
    element(
      "div.heading",
      element("h2", "Sketch"),
      form("entry", "Show", kept, subcorpusField("where", "In documents with", "any field")),
    ),
    later(ask("sketch", { word: term, where: conditions(where) }, signal), sketch => [
      similarTerms(sketch, name),
      sketchColumns(sketch, where),
    ]),
  );
}

function facts({ freq, documents, forms, form, long_form }) {
  const others = forms.filter(each => each !== form);
  return element(
    "p.quiet",
    counted(freq, "token"),
    documents ? ` in ${counted(documents, "document")}` : "",
    ".",
    others.length > 0 && [" Also written ", joined(others.map(each => element("i", each))), "."],
    long_form && [" Short for ", entryLink(long_form), "."],
  );
}

export default async function show(values, signal) {
  const term = values.term ?? "",
    entry = await ask("entry", { term });
  if (!entry.noun)
    return {
      title: term,
      content: [
        element("h1.term", term),
        element(
          "p",
          "This is no entry of the lexicon. ",
          entry.nearest.length > 0 && [
            "The nearest: ",
            joined(entry.nearest.map(each => entryLink(each))),
            ".",
          ],
        ),
        isLive && sketchSection(term, values, signal),
      ],
    };
  const { noun, classes } = entry,
    status = element("div");
  const rank = each => (each.decision === "yes") + each.probability;
  const chosen =
    classes.find(each => each.name === values.class) ??
    classes.toSorted((a, b) => rank(b) - rank(a))[0];
  const answer = member =>
    judge(chosen.name, noun, member).then(
      () => signal.aborted || go(changed({ class: chosen.name })),
      error => fill(status, problem(error)),
    );
  const slowAtFirst = "Placing it… The first time in a folder, this takes some seconds.";
  return {
    title: entry.form,
    keys: chosen && {
      y: () => answer(true),
      n: () => answer(false),
      x: () => chosen.origin === "judged" && answer(null),
    },
    content: [
      element("h1.term", entry.form),
      facts(entry),
      element(
        "div.entry",
        element("div", chosen && classSection(entry, chosen, answer, status)),
        element(
          "div",
          sampleLines(noun),
          isLive && [
            element("h3", "In WordNet"),
            later(ask("placement", { term: noun }, signal), placement, slowAtFirst),
          ],
        ),
      ),
      isLive
        ? sketchSection(noun, values, signal)
        : element(
            "p.quiet",
            withCode(
              "`lexsem serve` adds all its lines, its sketch, similar terms and its place in WordNet.",
            ),
          ),
    ],
  };
}
