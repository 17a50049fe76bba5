// The terms that set some documents apart from others, or the corpus from general English.

import { entryLink, link } from "address";
import { element, later, number, table } from "dom";
import { conditions, form, subcorpusField } from "parts/forms";
import { ask } from "source";

const HEADINGS = [
  "Term",
  "Lines",
  "Per million",
  "There",
  "Log ratio",
  "Log-likelihood",
  "Documents",
];

export default async function show({ where, against }, signal) {
  const reference = against
    ? `documents with ${against}`
    : where
      ? "the rest of the corpus"
      : "general English";
  const cells = row => [
    entryLink(row.term, row.form),
    link("search", { q: row.term, where }, number(row.freq)),
    ...[row.per_million, row.reference_per_million, row.log_ratio].map(value => value.toFixed(1)),
    number(Math.round(row.loglikelihood)),
    number(row.documents),
  ];
  const found = ask("keywords", { where: conditions(where), against: conditions(against) }, signal);
  return {
    title: "Key terms",
    content: [
      element("h1", "Key terms"),
      form(
        "keywords",
        "List",
        subcorpusField("where", "Of documents with", "any field"),
        subcorpusField("against", "against documents with", reference),
      ),
      later(
        found,
        rows => [
          element(
            "p.quiet",
            `Against ${reference}. “There” is a term's rate per million in that text, and each step of the log ratio doubles the difference.`,
          ),
          table("", HEADINGS, rows.map(cells)),
        ],
        "Counting… The first list reads the whole corpus.",
      ),
    ],
  };
}
