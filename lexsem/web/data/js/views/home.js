// The first view: the corpus in a sentence, the classes, and a form to start another.

import { address, entryLink, link } from "address";
import { element, joined, later, withCode } from "dom";
import { seedForm } from "parts/seeds";
import { trustWords } from "parts/trust";
import { ask, isLive } from "source";

const EXAMPLES = 8,
  LOOKED_AT = 40;

async function summary(name) {
  const trust = await ask("trust", { name });
  const { rows } = await ask("candidates", { name, show: "members", count: LOOKED_AT });
  const found = rows.filter(row => row.label === null).slice(0, EXAMPLES);
  return [
    found.length > 0 &&
      element(
        "p",
        element("span.quiet", "Found: "),
        joined(found.map(row => entryLink(row.noun, row.form, name))),
        " …",
      ),
    trustWords(trust),
  ];
}

const card = name =>
  element(
    "section.card",
    element(
      "div.heading",
      element("h2", link("class", { name }, name)),
      element(
        "a.button",
        { href: address("class", { name, show: "questions" }), "aria-label": `Judge ${name}` },
        "Judge",
      ),
    ),
    later(summary(name), content => content),
  );

export default async function show() {
  const { names, problem } = await ask("classes");
  return {
    content: [
      document.getElementById("introduction").content.cloneNode(true),
      isLive && element("section.card.start", element("h2", "Start a class"), seedForm()),
      problem && element("p.note", withCode(problem)),
      element("div.cards", names.map(card)),
    ],
  };
}
