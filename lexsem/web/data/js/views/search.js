// A concordance of a word or a CQL query, or how its hits are spread.

import { entryLink, isQuery, link } from "address";
import { counted, element, later, number, table, withCode } from "dom";
import {
  choice,
  conditions,
  documentFields,
  field,
  form,
  pager,
  startOf,
  subcorpusField,
  textInput,
} from "parts/forms";
import { lineList } from "parts/lines";
import { ask } from "source";

const PAGE = 50,
  SAMPLE = 200;
const ORDERS = [
  ["", "as in the corpus"],
  ["random", "a random sample"],
  ["left", "by the left context"],
  ["word", "by the word"],
  ["right", "by the right context"],
];
const EXAMPLES = {
  war: "a noun or term, in all its forms",
  '[lemma="eat"] [pos="DT|JJ"]* @[]': "the nouns that follow a verb; @ marks the noun",
  '[pos="NNS"] "such" "as" []': "any sequence of tokens",
};

const examples = () =>
  element(
    "ul.cues",
    Object.entries(EXAMPLES).map(([q, meaning]) =>
      element("li", link("search", { q }, element("code", q)), ` finds ${meaning}.`),
    ),
  );

function concordance(search, values, signal) {
  const start = startOf(values),
    isSample = values.sort === "random";
  const order = isSample ? { sample: SAMPLE } : { sort: values.sort || null };
  return later(
    ask("lines", { ...search, ...order, start, size: PAGE, width: 14 }, signal),
    ({ total, lines, hint }) => [
      element(
        "p.quiet",
        counted(total, "line"),
        ". ",
        withCode(hint),
        " ",
        values.q &&
          !isQuery(values.q) &&
          total > 0 &&
          link("entry", { term: values.q }, "Open its entry"),
      ),
      lineList(lines, { aligned: true }),
      pager(start, PAGE, isSample ? Math.min(total, SAMPLE) : total),
    ],
    "Searching…",
  );
}

function frequencies(search, by, signal) {
  const cells = row => [
    by === "noun" ? entryLink(row.noun) : (row[by] ?? "(none)"),
    number(row.count),
    ...("per_million" in row ? [row.per_million.toFixed(1)] : []),
  ];
  return later(
    ask("frequencies", { ...search, by }, signal),
    rows =>
      rows.length
        ? table(
            "",
            [by, "Lines", ...("per_million" in rows[0] ? ["Per million tokens"] : [])],
            rows.map(cells),
          )
        : element("p.quiet", "0 lines."),
    "Counting…",
  );
}

export default async function show(values, signal) {
  const search = {
    what: values.q || null,
    context: values.context || null,
    where: conditions(values.where),
  };
  const counts = ["noun", "word", ...(await documentFields()).map(each => each.name)].map(by => [
    by,
    `counts by ${by}`,
  ]);
  const results = () =>
    values.by ? frequencies(search, values.by, signal) : concordance(search, values, signal);
  return {
    title: values.q ?? "Search",
    content: [
      element("h1", "Search the corpus"),
      form(
        "search",
        "Search",
        field("A word, a term or CQL", textInput("q", { "data-first": !values.q }), "wide"),
        values.context && field("Cue", textInput("context")),
        subcorpusField("where", "In documents with", "any field"),
        field("Order", choice("sort", ORDERS)),
        field("Show", choice("by", [["", "lines"], ...counts])),
      ),
      search.what || search.context ? results() : examples(),
    ],
  };
}
