// Judgements made in a report. The browser keeps them, and they download as a corrections file.

import { warn } from "notice";

const KEY = `lexsem judgements ${document.body.dataset.folder}`;
let unstored = null; // All of them, if this browser lets the page store nothing.

function actions() {
  try {
    return unstored ?? JSON.parse(localStorage.getItem(KEY) ?? "[]");
  } catch {
    return [];
  }
}

function keep(all) {
  try {
    localStorage.setItem(KEY, JSON.stringify(all));
  } catch {
    unstored = all;
    warn("storage", "This browser does not keep your judgements. Download them before you leave.");
  }
}

export const add = (name, term, member) => keep([...actions(), { name, term, member }]);

export function undo(name) {
  const all = actions(),
    at = all.findLastIndex(action => action.name === name);
  const [undone] = at < 0 ? [] : all.splice(at, 1);
  keep(all);
  return undone;
}

/** Term -> whether it is a member, the oldest judgement first. */
export function standing(name) {
  const answers = new Map();
  for (const { term, member } of actions().filter(action => action.name === name)) {
    answers.delete(term);
    if (member !== null) answers.set(term, member);
  }
  return answers;
}

export function asFile(names) {
  const cell = text => text.replace(/^[=+\-@]/, "'$&"); // A spreadsheet must not take it for a formula.
  const rows = names.flatMap(name =>
    [...standing(name)].map(
      ([term, member]) => `${cell(term)}\t${name}\t${member ? "yes" : "no"}\n`,
    ),
  );
  if (!rows.length) throw new Error("You have judged nothing yet.");
  return new Blob(["noun\tclass\tmember\n", ...rows], { type: "text/tab-separated-values" });
}
