// The server's calls, answered from the data inside a report. packing.py writes that data.

import * as corrections from "sources/corrections";
import { matcher, plain, singulars } from "sources/matching";

const YES = 1,
  UNKNOWN = 2,
  STRAY_RATIO = 10;
const NEEDS_SERVER = "A report holds only the lexicon. `lexsem serve` has the whole corpus.";
const unpacked = new Map();
let lexicon, places, keys, irregular, glosses;

function unpack(id) {
  if (!unpacked.has(id)) {
    const bytes = Uint8Array.from(atob(document.getElementById(id).textContent), c =>
      c.charCodeAt(0),
    );
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    unpacked.set(id, new Response(stream).json());
  }
  return unpacked.get(id);
}

export async function resume() {
  if (!document.getElementById("index")) return;
  lexicon = await unpack("index");
  lexicon.classes = new Map(
    lexicon.classes.map(each => [each.name, { ...each, given: new Set(each.given) }]),
  );
  places = new Map(lexicon.explained.map((row, place) => [row, place]));
  irregular = new Map(lexicon.irregular);
  glosses = new Map(lexicon.glosses);
}

const allRows = () => Array.from(lexicon.nouns.keys());
const allKeys = () => (keys ??= lexicon.nouns.map(plain));
const formOf = row => lexicon.forms[row] || lexicon.nouns[row];

/** A tagger leaves a few plurals as entries of their own, which give way to a much commoner one. */
function resolve(typed) {
  const rows = [
    lexicon.nouns.indexOf(typed.trim()),
    ...singulars(typed, irregular).map(key => allKeys().indexOf(key)),
  ];
  const found = rows.filter(row => row >= 0),
    most = Math.max(...found.map(row => lexicon.freq[row]));
  return found.find(row => STRAY_RATIO * lexicon.freq[row] >= most);
}

function rowOf(term) {
  const row = lexicon.nouns.indexOf(term);
  return row >= 0 ? row : resolve(term);
}

function classOf(name) {
  if (!lexicon.classes.has(name)) throw new Error(`This lexicon has no class ${name}.`);
  const stored = lexicon.classes.get(name),
    judged = corrections.standing(name);
  const label = row =>
    judged.get(lexicon.nouns[row]) ??
    (stored.given.has(row) ? stored.decisions[row] === YES : null);
  const decision = row => Number(label(row) ?? stored.decisions[row]);
  const candidate = row => ({
    noun: lexicon.nouns[row],
    form: formOf(row),
    freq: lexicon.freq[row],
    probability: stored.permille[row] / 1000,
    decision: lexicon.decisions[decision(row)],
    label: label(row),
    origin: judged.has(lexicon.nouns[row]) ? "judged" : stored.given.has(row) ? "given" : "",
  });
  const isRare = row => stored.decisions[row] === UNKNOWN;
  const likeliestFirst = (a, b) => isRare(a) - isRare(b) || stored.permille[b] - stored.permille[a];
  return { ...stored, judged, label, decision, candidate, isRare, likeliestFirst };
}

function matching(find) {
  const matches = matcher(find);
  return find ? allRows().filter(row => matches(allKeys()[row])) : allRows();
}

/** What the report holds of an entry beyond its numbers, if it had room. */
async function detailsOf(row) {
  const place = places.get(row),
    id = `shard-${Math.floor(place / lexicon.shard)}`;
  return document.getElementById(id) && (await unpack(id))[place % lexicon.shard];
}

function gloss(cue) {
  const [, kind, word] = cue.match(/^(-|[^=:]+[=:]|)(.*)/s);
  return glosses.get(cue) ?? glosses.get(`${kind}{}`).split("{}").join(word);
}

const calls = {
  classes: () => ({ names: lexicon ? [...lexicon.classes.keys()] : [] }),

  trust({ name }) {
    const { trust, decision, judged } = classOf(name);
    const gained = [...judged.keys()]
      .map(rowOf)
      .filter(row => row !== undefined)
      .reduce(
        (sum, row) =>
          sum + (decision(row) === YES) - (lexicon.classes.get(name).decisions[row] === YES),
        0,
      );
    return { ...trust, members: trust.members + gained, judged_here: judged.size };
  },

  candidates({ name, show, find = "", count, keep, skip = [] }) {
    const chosen = classOf(name),
      skipped = new Set(skip);
    const doubt = row => (500 - Math.abs(chosen.permille[row] - 500)) * Math.log(lexicon.freq[row]);
    const isOpen = row =>
      chosen.label(row) === null && !chosen.isRare(row) && !skipped.has(lexicon.nouns[row]);
    const rows = {
      questions: () => lexicon.explained.filter(isOpen).sort((a, b) => doubt(b) - doubt(a)),
      members: () =>
        matching(find)
          .filter(row => chosen.decision(row) === YES)
          .sort(chosen.likeliestFirst),
      all: () => matching(find).sort(chosen.likeliestFirst),
      judged: () =>
        [...chosen.judged.keys()]
          .reverse()
          .map(rowOf)
          .filter(row => row !== undefined),
    }[show]();
    const [exact, kept] = [find ? resolve(find) : -1, keep ? rowOf(keep) : -1].map(row =>
      row >= 0 ? chosen.candidate(row) : null,
    );
    return { rows: rows.slice(0, count).map(chosen.candidate), exact, kept };
  },

  entries({ find = "", sort = "", reverse, start, count }) {
    const classes = [...lexicon.classes.keys()].map(classOf),
      exact = find ? resolve(find) : undefined;
    const alphabetical = (a, b) => (allKeys()[a] < allKeys()[b] ? -1 : 1);
    const order =
      sort === "noun" ? alphabetical : classes.find(each => each.name === sort)?.likeliestFirst;
    let rows = order ? matching(find).sort(order) : matching(find);
    if (reverse) rows.reverse();
    if (exact >= 0) rows = [exact, ...rows.filter(row => row !== exact)];
    const shown = rows.slice(start, start + count).map(row => ({
      noun: lexicon.nouns[row],
      form: formOf(row),
      freq: lexicon.freq[row],
      classes: classes.map(each => each.candidate(row)),
    }));
    return { names: classes.map(each => each.name), total: rows.length, rows: shown, nearest: [] };
  },

  async entry({ term }) {
    const row = rowOf(term);
    if (row === undefined) return { noun: null, nearest: [] };
    const classes = [...lexicon.classes.keys()].map(name => ({
      name,
      ...classOf(name).candidate(row),
    }));
    return { forms: [], ...(await detailsOf(row))?.spellings, ...classes[0], classes };
  },

  async evidence({ name, term }) {
    const row = rowOf(term),
      details = await detailsOf(row);
    if (!details)
      return {
        absent:
          "To stay small, this report leaves out this entry's evidence. `lexsem serve` shows it.",
      };
    const at = 2 * [...lexicon.classes.keys()].indexOf(name);
    const [supporting, opposing] = details.cues.slice(at, at + 2).map(cell =>
      cell
        .split("; ")
        .filter(Boolean)
        .map(cue => ({ cue, gloss: gloss(cue), has_lines: Object.hasOwn(details.lines, cue) })),
    );
    if (!supporting.length && !opposing.length)
      return {
        absent: `This report has no cues for or against ${name}. \`lexsem serve\` shows them.`,
      };
    return { ...classOf(name).candidate(row), supporting, opposing, shares: {} };
  },

  async lines({ noun, context = "" }) {
    if (!noun) throw new Error(NEEDS_SERVER);
    const held = (await detailsOf(rowOf(noun)))?.lines[context] ?? [];
    return {
      lines: held.map(([document, left, word, right]) => ({ document, left, word, right })),
    };
  },

  undo({ name }) {
    const undone = corrections.undo(name);
    return undone
      ? {
          noun: undone.term,
          answer: undone.member === null ? "withdrawn" : undone.member ? "yes" : "no",
        }
      : null;
  },

  export: () => corrections.asFile([...lexicon.classes.keys()]),
};

export async function ask(name, values = {}) {
  if (!Object.hasOwn(calls, name)) throw new Error(NEEDS_SERVER);
  if (!lexicon && name !== "classes")
    throw new Error("There is no lexicon yet. `lexsem run` makes one.");
  return calls[name](values);
}

export async function judge(name, term, member) {
  corrections.add(name, term, member);
  return { came: [], went: [] };
}
