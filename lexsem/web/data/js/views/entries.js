// All entries with their probability in each class, to search and sort.

import { address, changed, entryLink, link } from "address";
import { counted, element, joined, number, percent, table } from "dom";
import { field, form, pager, startOf, textInput } from "parts/forms";
import { ask, isLive } from "source";

const PAGE = 100;

export default async function show(values) {
  const { find = "", sort = "" } = values,
    reverse = Boolean(values.reverse),
    start = startOf(values);
  const { names, total, rows, nearest } = await ask("entries", {
    find,
    sort,
    reverse,
    start,
    count: PAGE,
  });
  const heading = (key, label) =>
    element(
      "th",
      {
        scope: "col",
        "aria-sort": key === sort && (reverse === (key === "noun") ? "descending" : "ascending"),
      },
      element(
        "a",
        { href: changed({ sort: key, reverse: key === sort && !reverse, start: 0 }) },
        label,
      ),
    );
  const cell =
    noun =>
    ({ probability, decision, label }, at) =>
      element(
        `td.probability.${decision === "yes" ? "yes" : decision === "no" ? "" : "quiet"}`,
        { "--share": probability },
        element(
          "a",
          { href: address("entry", { term: noun, class: names[at] }), tabindex: -1 },
          label !== null && (label ? "✓ " : "✗ "),
          percent(probability),
        ),
      );
  const cells = row => [
    entryLink(row.noun, row.form),
    number(row.freq),
    ...row.classes.map(cell(row.noun)),
  ];
  return {
    title: find || "Entries",
    content: [
      element("h1", "Entries"),
      form(
        "entries",
        "Find",
        field(
          "A term, a part of one, or a pattern such as *itis",
          textInput("find", { type: "search" }),
          "wide",
        ),
      ),
      element(
        "p.quiet",
        total
          ? `${counted(total, "entry", "entries")}. A bold probability is a member's, and ✓ or ✗ marks a label. `
          : `No entry matches “${find}”. `,
        nearest.length > 0 && ["The nearest: ", joined(nearest.map(term => entryLink(term))), ". "],
        isLive && find && link("search", { q: find }, "Search the corpus for it"),
      ),
      total > 0 &&
        table(
          "entries",
          [
            heading("noun", "Term"),
            heading("", "Tokens"),
            ...names.map(name => heading(name, name)),
          ],
          rows.map(cells),
        ),
      pager(start, PAGE, total),
    ],
  };
}
