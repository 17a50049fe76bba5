// One class: its candidates to judge, its members, how far to trust it, and its exports.

import { address, go } from "address";
import { element, fill, problem } from "dom";
import { exportPanel } from "parts/exports";
import { textInput } from "parts/forms";
import { Judging } from "parts/judging";
import { missingSeeds, seedForm } from "parts/seeds";
import { tally, trustWords } from "parts/trust";
import { ask, isLive } from "source";

const LISTS = { questions: "To judge", members: "Members", all: "Ranking", judged: "Judged" };
const TABS = { ...LISTS, trust: "Trust", export: "Export" };

function removal(name) {
  const status = element("div");
  const onclick = () =>
    confirm(`Remove your seeds and judgements of ${name}?`) &&
    ask("remove", { name }).then(
      () => go("#"),
      error => fill(status, problem(error)),
    );
  return [element("p", element("button", { onclick }, "Remove my seeds and judgements")), status];
}

export default async function show(values, signal) {
  const name = values.name ?? "",
    tab = Object.hasOwn(TABS, values.show) ? values.show : "members";
  const counts = element("p.quiet"),
    recount = () =>
      ask("trust", { name }).then(
        found => fill(counts, tally(found)),
        () => {},
      );
  const judging = tab in LISTS && new Judging({ ...values, name, show: tab }, recount, signal);
  const [trust] = await Promise.all([ask("trust", { name }), judging && judging.load(values.term)]);
  const tabs = Object.entries(TABS).map(([each, label]) =>
    element(
      "a",
      { href: address("class", { name, show: each }), "aria-current": each === tab && "page" },
      label,
    ),
  );
  const finder =
    ["members", "all"].includes(tab) &&
    textInput("find", {
      type: "search",
      placeholder: "Find a term (f)",
      "aria-label": `Find a term in ${name}`,
      oninput: event => judging.search(event.target.value),
      onkeydown: event => ["Enter", "ArrowDown"].includes(event.key) && event.target.blur(),
    });
  const panels = {
    trust: () => [trustWords(trust), isLive && [seedForm(name), removal(name)]],
    export: () => exportPanel(name),
  };
  const byNumber = Object.fromEntries(tabs.map((each, at) => [at + 1, () => each.click()]));
  return {
    title: name,
    keys: { ...byNumber, ...judging.keys, ...(finder && { f: () => finder.select() }) },
    shown: () => judging && judging.reveal(),
    content: [
      element("div.heading", element("h1", name), fill(counts, tally(trust))),
      missingSeeds(name),
      element("div.tabs", element("nav", { "aria-label": name }, tabs), finder),
      judging ? judging.element : element("div.prose", panels[tab]()),
    ],
  };
}
