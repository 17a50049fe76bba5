// A list of candidates with the chosen one's lines beside it. One key judges it and moves on.

import { address, entryLink, go, remember } from "address";
import { counted, element, fill, joined, number, percent, problem } from "dom";
import { evidence, sampleLines, sampleOf, verdict } from "parts/evidence";
import { ask, isLive, judge } from "source";

const QUESTIONS = 10,
  PAGE = 100,
  RECENT = 4,
  NAMED_CHANGES = 3;
const SETTLE_MILLISECONDS = 80; // While an arrow key is held, nothing is fetched.
const MARKS = { seed: "seed", wordnet: "WordNet", given: "given" };
const EMPTY = {
  questions: "There is nothing left to ask.",
  members: "No member matches.",
  all: "No entry matches.",
  judged: "You have judged nothing in this class yet.",
};

export class Judging {
  rows = [];
  chosen = null;
  recent = []; // Questions just answered stay in sight.
  skipped = new Set();
  unsaved = 0;
  loads = 0;
  list = element("ol.candidates");
  note = element("div");
  more = element("button", { onclick: () => this.showMore() }, "Show more");
  head = element("div");
  detail = element("div.detail");
  status = element("div.status", { role: "status" });
  keys = {
    y: () => this.answer(true),
    n: () => this.answer(false),
    s: () => this.skip(),
    x: () => this.answer(null),
    u: () => this.undo(),
    e: () => this.openEntry(),
    j: () => this.move(1),
    k: () => this.move(-1),
    ArrowDown: () => this.move(1),
    ArrowUp: () => this.move(-1),
  };

  /** `onChange` is called when the class has changed, and `signal` aborts when the user leaves. */
  constructor({ name, show, find = "", count }, onChange, signal) {
    Object.assign(this, { name, show, find, onChange, signal, isAsking: show === "questions" });
    this.count = this.isAsking ? QUESTIONS : Math.max(PAGE, parseInt(count) || 0);
    const button = (key, label, style = "") =>
      element(`button.${style}`, { onclick: this.keys[key] }, label, " ", element("kbd", key));
    this.buttons = element(
      "div.buttons.answers",
      button("y", "Yes", "yes"),
      button("n", "No", "no"),
      button("s", "Skip"),
      button("u", "Undo"),
      button("x", "Clear"),
    );
    this.card = element(
      "section.chosen",
      element("div.question", element("div", this.head, this.buttons), this.status),
      this.detail,
    );
    this.scroller = element(
      "div.list",
      element("p.legend", element("small", "tokens"), element("small", "chance")),
      this.list,
      this.more,
    );
    this.element = element(
      "div",
      this.note,
      element(`div.judging.${this.isAsking ? "asking" : ""}`, this.scroller, this.card),
    );
  }

  /** Fetch the list anew. The entry that the user is reading stays, unless `term` names another. */
  async load(term) {
    const { name, show, find, count } = this,
      load = ++this.loads;
    const { rows, exact, kept } = await ask("candidates", {
      name,
      show,
      find,
      count,
      keep: term,
      skip: [...this.skipped],
    });
    if (load !== this.loads || this.unsaved) return;
    const place = this.rows.indexOf(this.chosen),
      isListed = noun => rows.some(row => row.noun === noun);
    const hasMore = !this.isAsking && rows.length === count,
      isOutside = exact && !isListed(exact.noun);
    if (exact) rows.splice(0, rows.length, exact, ...rows.filter(row => row.noun !== exact.noun));
    const read = kept ?? this.chosen,
      current = rows.find(row => row.noun === read?.noun) ?? read;
    if (this.isAsking) {
      this.recent = this.recent.filter(row => !isListed(row.noun) && row.noun !== kept?.noun);
      this.rows = [...new Set([...this.recent, current, ...rows])].filter(Boolean);
    } else {
      this.rows = rows;
      if (current && !rows.includes(current)) rows.splice(Math.max(place, 0), 0, current);
    }
    this.more.hidden = !hasMore;
    fill(
      this.note,
      isOutside &&
        show === "members" &&
        exact.decision !== "yes" &&
        element(
          "p.note",
          element("b", exact.form),
          ` is in the lexicon, but not in ${name}. It is listed first, so that you can judge it.`,
        ),
    );
    this.choose(current ?? this.rows.find(row => row.label === null || find) ?? this.rows[0]);
  }

  reload(term) {
    return this.load(term).catch(error => fill(this.status, problem(error)));
  }

  search(find) {
    Object.assign(this, { find, chosen: null, count: PAGE });
    remember({ find, count: "" });
    this.reload();
  }

  showMore() {
    remember({ count: (this.count += PAGE) });
    return this.reload();
  }

  row(row) {
    const mark = row.label === null ? "" : (MARKS[row.origin] ?? "");
    const onclick = () => {
      this.choose(row);
      this.card.firstChild.scrollIntoView({ block: "nearest" });
    };
    return element(
      "li",
      element(
        "button",
        { tabindex: -1, "aria-current": row === this.chosen && "true", onclick },
        element("span.term", row.form),
        row.label !== null &&
          element(
            `span.label.${row.label ? "yes" : "no"}`,
            `${row.label ? "✓" : "✗"} ${mark || (row.label ? "yes" : "no")}`,
          ),
        element("small", number(row.freq)),
        element(`span.chance.${row.probability >= 0.5 ? "likely" : ""}`, percent(row.probability)),
      ),
    );
  }

  choose(row) {
    const isNew = row?.noun !== this.shown;
    [this.chosen, this.shown] = [row, row?.noun];
    fill(
      this.list,
      this.rows.map(each => this.row(each)),
    );
    fill(
      this.head,
      row
        ? [
            element(
              "h2",
              entryLink(row.noun, row.form, this.name),
              " ",
              element("small", counted(row.freq, "token")),
            ),
            element("p.verdict", verdict(row, this.name)),
          ]
        : element("p.quiet", this.unsaved ? "Choosing more questions…" : EMPTY[this.show]),
    );
    if (this.element.isConnected && !this.signal.aborted) this.reveal();
    if (!isNew) return;
    clearTimeout(this.settling);
    fill(this.detail);
    if (row) this.settling = setTimeout(() => this.showDetail(row), SETTLE_MILLISECONDS);
  }

  /** Scroll the list, and not the page, to the chosen row. */
  reveal() {
    remember({ term: this.shown });
    const row = this.list.querySelector("[aria-current]"),
      box = this.scroller;
    if (!row) return;
    const [top, room] = [row.offsetTop, 3 * row.offsetHeight];
    box.scrollTop = Math.min(top - room, Math.max(box.scrollTop, top + room - box.clientHeight));
  }

  showDetail(row) {
    fill(this.detail, sampleLines(row.noun), evidence(this.name, row.noun, true));
    if (this.next()) sampleOf(this.next().noun).catch(() => {});
  }

  next() {
    const after = this.rows.slice(this.rows.indexOf(this.chosen) + 1),
      isOpen = row => row.label === null && row !== this.chosen;
    return this.isAsking
      ? (after.find(isOpen) ?? this.rows.find(isOpen))
      : (after.find(isOpen) ?? after[0]);
  }

  async move(step) {
    if (step > 0 && this.chosen === this.rows.at(-1) && !this.more.hidden) await this.showMore();
    this.choose(this.rows[this.rows.indexOf(this.chosen) + step] ?? this.chosen);
  }

  skip() {
    if (!this.isAsking || !this.chosen) return this.move(1);
    const skipped = this.chosen,
      next = this.next();
    this.skipped.add(skipped.noun);
    this.rows = this.rows.filter(row => row !== skipped);
    this.choose(next);
    this.reload();
  }

  openEntry() {
    if (this.chosen) go(address("entry", { term: this.chosen.noun, class: this.name }));
  }

  /** The page moves on at once. The list is ranked anew when all answers are saved. */
  async answer(member) {
    const row = this.chosen;
    if (!row) return;
    if (member === null && row.origin !== "judged")
      return fill(this.status, `You have not judged ${row.form}, so there is nothing to clear.`);
    const before = { ...row },
      next = member === null ? row : this.next();
    Object.assign(row, { label: member, origin: "judged", decision: member ? "yes" : "no" });
    this.recent = [...this.recent.filter(each => each !== row), row].slice(-RECENT);
    this.unsaved++;
    this.choose(next ?? (this.isAsking ? undefined : row));
    fill(this.status, `Saving ${row.form}…`);
    try {
      this.report(row.form, member, await judge(this.name, row.noun, member));
    } catch (error) {
      Object.assign(row, before);
      fill(this.status, problem(new Error(`${row.form}: ${error.message}`)));
    }
    if (!--this.unsaved) await this.changed(member === null ? row.noun : undefined);
  }

  report(form, member, { came, went }) {
    const named = (label, forms) =>
      forms.length > 0 &&
      element(
        "p",
        `${label} `,
        joined(forms.slice(0, NAMED_CHANGES).map(each => element("i", each))),
        forms.length > NAMED_CHANGES && ` and ${number(forms.length - NAMED_CHANGES)} more`,
        ".",
      );
    const others = forms => forms.filter(each => each !== form);
    fill(
      this.status,
      isLive ? "Saved: " : "Noted: ",
      element("b", form),
      member === null ? " is not judged." : ` is ${member ? "" : "not "}in ${this.name}.`,
      named("In came", others(came)),
      named("Out went", others(went)),
    );
  }

  async undo() {
    try {
      const undone = await ask("undo", { name: this.name });
      fill(
        this.status,
        undone
          ? ["Undid “", undone.answer, "” for ", element("b", undone.noun), "."]
          : "There is nothing to undo.",
      );
      if (undone) await this.changed(undone.noun);
    } catch (error) {
      fill(this.status, problem(error));
    }
  }

  async changed(term) {
    await this.reload(term);
    this.onChange();
  }
}
