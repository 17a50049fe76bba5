// Calls to `lexsem serve`. A judgement waits in the tab's storage until the server has saved it.

import { counted, element } from "dom";
import { warn } from "notice";

const { folder, commit } = document.body.dataset;
const OUTBOX = `lexsem outbox ${folder}`;
const RETRY_MILLISECONDS = 1500,
  KEPT_PAGES = 200;
const CHANGES = new Set(["start", "undo", "remove"]);

class Unreachable extends Error {}

async function post(name, values, signal) {
  const headers = { "Content-Type": "application/json", "Lexsem-Folder": folder };
  const request = { method: "POST", headers, body: JSON.stringify(values), signal };
  const response = await fetch(`api/${name}`, request).catch(() => {
    throw new Unreachable("The server does not answer. Start `lexsem serve` again.");
  });
  if ((response.headers.get("Lexsem-Commit") ?? commit) !== commit) {
    pages.clear();
    const reload = element("button", { onclick: () => location.reload() }, "Reload");
    warn(
      "replaced",
      "A run has changed this folder's results. Your judgements still count. ",
      reload,
    );
  }
  if (response.ok) return name === "export" ? response.blob() : response.json();
  // 409: another folder is served here now. 503: a run is replacing this one.
  throw new ([409, 503].includes(response.status) ? Unreachable : Error)(await response.text());
}

// A noun's lines do not change, so those of the next question can be fetched ahead.
const pages = new Map();

function nounLines(values) {
  const key = JSON.stringify(values);
  if (!pages.has(key)) {
    if (pages.size >= KEPT_PAGES) pages.delete(pages.keys().next().value);
    pages.set(key, post("lines", values));
    pages.get(key).catch(() => pages.delete(key));
  }
  return pages.get(key);
}

// Changes reach the server one at a time, in the order in which they were made.
let lastChange = Promise.resolve();

function inTurn(change) {
  const done = lastChange.then(change);
  lastChange = done.catch(() => {});
  return done;
}

export function ask(name, values = {}, signal = undefined) {
  if (name === "lines" && values.noun) return nounLines(values);
  if (CHANGES.has(name) || name === "export") return inTurn(() => post(name, values));
  return post(name, values, signal);
}

const outbox = JSON.parse(sessionStorage.getItem(OUTBOX) ?? "[]");
const keepOutbox = () => sessionStorage.setItem(OUTBOX, JSON.stringify(outbox));

async function sendOldest() {
  try {
    while (true) {
      try {
        return await post("judge", outbox[0]);
      } catch (error) {
        if (!(error instanceof Unreachable)) throw error;
        const waiting = counted(outbox.length, "judgement waits", "judgements wait");
        warn("outbox", `${error.message.replaceAll("`", "")} ${waiting} in this tab until then.`);
        await new Promise(resolve => setTimeout(resolve, RETRY_MILLISECONDS));
      }
    }
  } finally {
    outbox.shift();
    keepOutbox();
    warn("outbox");
  }
}

export function judge(name, term, member) {
  outbox.push({ name, term, member });
  keepOutbox();
  return inTurn(sendOldest);
}

/** Send what a reload interrupted. */
export function resume() {
  addEventListener("beforeunload", event => outbox.length && event.preventDefault());
  const sent = outbox.map(({ term }) =>
    inTurn(sendOldest).catch(error =>
      warn(term, `The judgement of ${term} was not saved. ${error.message}`),
    ),
  );
  return Promise.all(sent);
}
