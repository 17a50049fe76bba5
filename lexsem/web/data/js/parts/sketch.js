// A word's collocates by relation, and similar terms. Each collocate leads to its lines.

import { entryLink, link } from "address";
import { element, joined, number } from "dom";

export const linesOfPair = (word, isNoun, { relation, collocate }, where, ...children) =>
  link(
    "search",
    { q: isNoun ? word : collocate, context: `${relation}=${isNoun ? collocate : word}`, where },
    ...children,
  );

/** [heading, rows] for each relation that has rows. */
export const byRelation = ({ headings, collocates }) =>
  Object.entries(headings)
    .map(([relation, heading]) => [heading, collocates.filter(row => row.relation === relation)])
    .filter(([, rows]) => rows.length);

export function sketchColumns(sketch, where) {
  const item = row =>
    element(
      "li",
      linesOfPair(sketch.word, sketch.is_noun, row, where, row.collocate),
      element("small", number(row.count)),
    );
  const columns = byRelation(sketch).map(([heading, rows]) =>
    element("div", element("h3", heading), element("ol", rows.map(item))),
  );
  if (!columns.length) return element("p.quiet", "It has too few collocates for a sketch.");
  return [
    element(
      "p.quiet",
      "The most typical collocates first, by logDice, each with its number of lines.",
    ),
    element("div.sketch", columns),
  ];
}

export function similarTerms({ word, similar }, name) {
  return (
    similar.length > 0 &&
    element(
      "p.similar",
      "Used like ",
      joined(similar.map(row => entryLink(row.noun, row.form, name))),
      ". ",
      element("small", link("compare", { first: word, second: similar[0].noun }, "Compare")),
    )
  );
}
