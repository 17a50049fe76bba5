// The difference between the sketches of two words, or of one word in two parts of the corpus.

import { element, later, number } from "dom";
import { conditions, field, form, subcorpusField, textInput } from "parts/forms";
import { byRelation, linesOfPair } from "parts/sketch";
import { ask } from "source";

function difference(found, { where, against }) {
  const parts = [where, against || where];
  const count = (row, side) => {
    const hits = row[`count${side + 1}`];
    return hits
      ? linesOfPair(found.words[side], found.is_noun, row, parts[side], number(hits))
      : "0";
  };
  const item = row =>
    element(
      "li",
      element("span.term", row.collocate),
      element("small", count(row, 0), " : ", count(row, 1)),
    );
  const sides = {
    first: `More with ${found.first}`,
    both: "With both",
    second: `More with ${found.second}`,
  };
  const column =
    rows =>
    ([side, label]) => {
      const own = rows.filter(row => row.favours === side);
      return element(
        `div.${side}`,
        own.length > 0 && [element("h4", label), element("ol", own.map(item))],
      );
    };
  const relations = byRelation(found).map(([heading, rows]) =>
    element(
      "section",
      element("h3", heading),
      element("div.sketch.difference", Object.entries(sides).map(column(rows))),
    ),
  );
  return [
    element(
      "p.quiet",
      relations.length
        ? `The numbers count the lines with ${found.first}, then with ${found.second}, and lead to them.`
        : "They have too few collocates to compare.",
    ),
    element("div.relations", relations),
  ];
}

export default async function show(values, signal) {
  const asked = {
    word: values.first,
    word2: values.second || null,
    where: conditions(values.where),
    against: conditions(values.against),
  };
  return {
    title: "Compare",
    content: [
      element("h1", "Compare"),
      form(
        "compare",
        "Compare",
        field("A word", textInput("first", { required: true, "data-first": !values.first })),
        subcorpusField("where", "in documents with", "any field"),
        field("against the word", textInput("second", { placeholder: "the same" })),
        subcorpusField("against", "in documents with", "the same"),
      ),
      values.first
        ? later(ask("difference", asked, signal), found => difference(found, values), "Comparing…")
        : element(
            "p.quiet",
            "Give two words to see which collocates set them apart, or one word and two sets of documents.",
          ),
    ],
  };
}
