// Why an entry is or is not in a class: the verdict, the cues on each side, and lines.

import { link } from "address";
import { counted, element, joined, later, percent, withCode } from "dom";
import { lineList } from "parts/lines";
import { ask, isLive } from "source";

const SAMPLE = 6,
  CUES = 8,
  BRIEF_CUES = 5,
  CUES_WITH_A_LINE = 2;
const WIDTH = 10; // As in a report.
const ORIGINS = {
  seed: "a seed",
  judged: "your judgement",
  wordnet: "a label from WordNet",
  given: "a given label",
};
const SOURCES = {
  corpus: "its use in this corpus",
  spelling: "its spelling",
  wordnet: "WordNet",
  knowledge: "general word knowledge",
  encoder: "the encoder",
};

export function verdict({ decision, probability, label, origin }, name) {
  const side = element(
    `b.${decision === "yes" ? "yes" : "no"}`,
    `${decision === "yes" ? "In" : "Not in"} ${name}`,
  );
  const chance = percent(probability);
  if (label !== null && (decision === "yes") === label)
    return [side, `, by ${ORIGINS[origin]}. The model gives it ${chance}.`];
  const overruled =
    label !== null && ` It was trained on ${ORIGINS[origin]} that says ${label ? "yes" : "no"}.`;
  if (decision === "yes" || decision === "no")
    return [side, `: the model gives it ${chance}.`, overruled];
  return [element("b", "Too rare to decide"), `. The model gives it ${chance} for ${name}.`];
}

export const sampleOf = noun => ask("lines", { noun, sample: SAMPLE, width: WIDTH });

export function sampleLines(noun) {
  return later(sampleOf(noun), ({ lines, total }) => [
    element(
      "h3",
      "In the corpus ",
      total > lines.length &&
        element("small", link("search", { q: noun }, `all ${counted(total, "line")}`)),
    ),
    lines.length
      ? lineList(lines, { width: WIDTH })
      : element("p.quiet", isLive ? "No line was found." : "This report holds none of its lines."),
  ]);
}

function cueList(noun, all, isBrief) {
  const distinct = all.filter(
    (cue, at) => all.findIndex(other => other.gloss === cue.gloss) === at,
  );
  const cues = distinct.slice(0, isBrief ? BRIEF_CUES : CUES);
  const withLines =
    isBrief && isLive ? [] : cues.filter(cue => cue.has_lines).slice(0, CUES_WITH_A_LINE);
  const example = ({ cue }) =>
    later(ask("lines", { noun, context: cue, size: 1, width: WIDTH }), page =>
      lineList(page.lines, { width: WIDTH }),
    );
  const item = cue =>
    element(
      "li",
      cue.has_lines && isLive
        ? link("search", { q: noun, context: cue.cue }, cue.gloss)
        : cue.gloss,
      withLines.includes(cue) && example(cue),
    );
  return cues.length
    ? element("ul.cues", cues.map(item))
    : element("p.quiet", "Nothing stands out.");
}

function sources(shares) {
  const named = Object.entries(shares)
    .filter(([, share]) => share >= 0.05)
    .sort((a, b) => b[1] - a[1]);
  const parts = named.map(
    ([source, share]) => `${SOURCES[source] ?? source} (${Math.round(100 * share)}%)`,
  );
  return parts.length > 0 && element("p.quiet", "The model's answer rests on ", joined(parts), ".");
}

export function evidence(name, noun, isBrief = false) {
  return later(ask("evidence", { name, term: noun }), found =>
    found.absent
      ? element("p.note", withCode(found.absent))
      : [
          element(
            "div.sides",
            element(
              "div",
              element("h3.yes", `For ${name}`),
              cueList(noun, found.supporting, isBrief),
            ),
            element("div", element("h3.no", "Against"), cueList(noun, found.opposing, isBrief)),
          ),
          sources(found.shares),
        ],
  );
}
