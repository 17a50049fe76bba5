// Concordance lines. Each names its document, and opens to the sentences around it.

import { element, later } from "dom";
import { ask } from "source";

/** Tokens come with a space between each two. Running text reads better without some of those. */
function running(left, word, right) {
  const parts = `${left} \n${word}\n ${right}`
    .replace(/ (?=([,.;:!?%)\]”]|['’](s|re|ve|ll|d|m)|n['’]t)(\s|$))|(?<=(^|\s)[(\[“$]) /g, "")
    .replace(/(?<=[\p{L}\d]\n?) ([-/]) (?=\n?[\p{Ll}\d])/gu, "$1")
    .split("\n");
  return [parts[0], element("mark", parts[1]), parts.slice(2)];
}

function passage({ document, fields, left, word, right }) {
  const about = Object.entries(fields).map(([name, value]) => ` · ${name}: ${value}`);
  return element(
    "blockquote",
    element("p", running(left, word, right)),
    element("cite", document, about),
  );
}

function line({ document, left, word, right, position, length }, { aligned, width }) {
  const isCut = side => side.split(" ").length === width && !/[.!?]$/.test(side);
  const text = aligned
    ? [
        element("span.left", element("span", left)),
        " ",
        element("mark", word),
        " ",
        element("span.right", right),
      ]
    : [isCut(left) && "…\u00a0", running(left, word, right), isCut(right) && "\u00a0…"];
  const parts = [text, " ", element("cite", element("span", document))];
  if (position === undefined) return element("div.line", parts);
  const details = element("details", element("summary.line", parts));
  const open = () => details.append(later(ask("passage", { position, length }), passage));
  details.addEventListener("toggle", open, { once: true });
  return details;
}

/** As running text, `width` tokens to a side, or `aligned` on the word as a query sees them. */
export const lineList = (lines, layout) =>
  element(
    `div.lines.${layout.aligned ? "aligned" : ""}`,
    lines.map(each => line(each, layout)),
  );
