// An entry's place in WordNet, and the reasons for it.

import { entryLink, link } from "address";
import { counted, element, joined, percent } from "dom";

const synsets = answers =>
  element(
    "ul.synsets",
    answers.map(({ synset, definition, probability }) =>
      element(
        "li",
        element("b", synset),
        " ",
        element("small", percent(probability)),
        element("br"),
        definition,
      ),
    ),
  );

function reason({ sentence, words, patterns }) {
  const lines = patterns.map(({ noun, cue, count }) =>
    link("search", { q: noun, context: cue }, counted(count, "line")),
  );
  return element(
    "li",
    `${sentence} `,
    element("i", words.join(", ")),
    lines.length > 0 && [" (", joined(lines), ")"],
  );
}

export function placement({ senses, hypernyms, reasons, parent, placed_as }) {
  if (senses.length)
    return [
      element("p.quiet", "WordNet has it. Its likeliest senses in this corpus:"),
      synsets(senses.slice(0, 3)),
      hypernyms.length > 0 &&
        element("p", "The first is a kind of ", element("b", hypernyms[0].synset), "."),
    ];
  if (!hypernyms.length)
    return element("p.quiet", "WordNet lacks it, and there is too little evidence to place it.");
  return [
    element(
      "p.quiet",
      "WordNet lacks it. ",
      placed_as && `It is taken as “${placed_as}”. `,
      "What it may be a kind of, with the probability:",
    ),
    synsets(hypernyms),
    parent &&
      element("p", "Among this corpus's own terms, it is a kind of ", entryLink(parent), "."),
    element("ul.cues", reasons.map(reason)),
  ];
}
