"use strict";
// The lexicon browser. Corpus text only ever enters the page as text nodes.

const PAGE = 100, YES = 1, UNKNOWN = 2;
const byId = id => document.getElementById(id);
const number = value => value.toLocaleString("en");
const counted = (count, unit) => `${number(count)} ${unit}${count === 1 ? "" : "s"}`;

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

function unpack(id) {
  const bytes = Uint8Array.from(atob(byId(id).textContent), character => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

// With a *, the pattern covers the whole noun. Without, it may stand anywhere in it.
function matcher(pattern) {
  const parts = pattern.split("*");
  if (parts.length === 1) return noun => noun.includes(pattern);
  const first = parts.shift(), last = parts.pop();
  return noun => {
    let at = first.length;
    for (const part of parts) {
      if ((at = noun.indexOf(part, at)) < 0) return false;
      at += part.length;
    }
    return noun.startsWith(first) && noun.endsWith(last) && at + last.length <= noun.length;
  };
}

function lineElement([source, before, word, after]) {
  const text = element("bdi", "", before);
  text.dir = "ltr";
  const line = element(
    "div", "line", element("span", "before", text), element("mark", "", word), element("span", "", after));
  line.title = `${source}\n${before} ${word} ${after}`;
  return line;
}

const cueName = cue => cue.startsWith("-") ? `ends in ${cue}` : cue.replace("=", ": ");

function evidenceElements([lines, classes], queries) {
  const parts = [];
  for (const [name, cues, against] of classes) {
    if (cues.length) parts.push(element("h4", "", `For ${name} `, element("small", "", "strongest first")));
    for (const [cue, count, examples] of cues) {
      const hits = element("small", "", count ? counted(count, "hit") : "");
      const heading = element("div", "cue", `${cueName(cue)} `, hits);
      heading.title = queries.get(cue.split("=")[0]) ?? "";
      parts.push(heading, ...examples.map(lineElement));
    }
    const listed = against.map(([cue, count]) => cueName(cue) + (count ? ` (${number(count)})` : ""));
    if (listed.length) parts.push(element("p", "", `Against ${name}: ${listed.join("; ")}`));
  }
  if (lines.length) parts.push(element("h4", "", "In the corpus"), ...lines.map(lineElement));
  return parts;
}

async function start() {
  const lexicon = await unpack("index");
  const { nouns, freq, permille, decisions, classes } = lexicon;
  const places = new Map(lexicon.explained.map((noun, place) => [noun, place]));
  const labelled = lexicon.labelled.map(rows => new Set(rows));
  const queries = new Map(Object.entries(lexicon.queries));
  const headings = [...document.querySelectorAll("#nouns th")], body = byId("nouns").tBodies[0];
  const filters = [...byId("filters").children];
  let sorted = [], rows = [], filter = -1, column = -1, descending = true, opened = -1;

  const percent = (c, noun) => Math.floor(permille[c][noun] / 10);
  const style = (c, noun) =>
    ["no", "yes", "unknown"][decisions[c][noun]] + (labelled[c].has(noun) ? " labelled" : "");

  function sort(chosen, downwards) {
    [column, descending] = [chosen, downwards];
    const sign = descending ? -1 : 1, c = column - 2;
    const rare = noun => decisions[c][noun] === UNKNOWN;
    const compare = [
      (a, b) => sign * (nouns[a] < nouns[b] ? -1 : 1),
      (a, b) => sign * (freq[a] - freq[b]),
    ][column] ?? ((a, b) => rare(a) - rare(b) || sign * (permille[c][a] - permille[c][b]));
    sorted = Array.from(nouns.keys()).sort(compare);
    headings.forEach(heading => heading.removeAttribute("aria-sort"));
    headings[column].setAttribute("aria-sort", descending ? "descending" : "ascending");
    select();
  }

  function select() {
    const typed = byId("search").value.trim().normalize().toLowerCase(), matches = matcher(typed);
    rows = sorted.filter(noun => (filter < 0 || decisions[filter][noun] === YES) && matches(nouns[noun]));
    const exact = rows.findIndex(noun => nouns[noun] === typed);
    if (exact > 0) rows.unshift(...rows.splice(exact, 1));
    byId("found").textContent = counted(rows.length, "noun");
    body.replaceChildren();
    byId("list").scrollTop = 0;
    showMore();
    if (rows.length) open(rows[0], body.rows[0]);
    else {
      opened = -1;
      byId("evidence").replaceChildren(element("p", "", "No noun matches. Nouns go by their lemma."));
    }
  }

  function showMore() {
    for (const noun of rows.slice(body.rows.length, body.rows.length + PAGE)) {
      const cells = classes.map((_, c) => {
        const cell = element("td", `probability ${style(c, noun)}`, percent(c, noun));
        cell.style.setProperty("--share", permille[c][noun] / 1000);
        return cell;
      });
      const name = element("td", "", element("button", "", nouns[noun]));
      const row = element("tr", "", name, element("td", "", number(freq[noun])), ...cells);
      row.addEventListener("click", () => open(noun, row));
      body.append(row);
    }
    byId("more").hidden = body.rows.length === rows.length;
  }

  async function open(noun, row) {
    opened = noun;
    body.querySelector(".open")?.classList.remove("open");
    row.classList.add("open");
    const place = places.get(noun), shard = `shard-${Math.floor(place / lexicon.shard)}`;
    const evidence = byId(shard)
      ? evidenceElements((await unpack(shard))[place % lexicon.shard], queries)
      : [element("p", "", "To stay small, this file leaves out this noun's evidence. ",
          element("code", "", "lexsem explain"), " shows it.")];
    if (opened !== noun) return;
    const verdicts = classes.map((name, c) => element(
      "span", `verdict ${style(c, noun)}`,
      `${name} ${percent(c, noun)}%: ${lexicon.decisionNames[decisions[c][noun]]}`,
      labelled[c].has(noun) ? ", as labelled" : ""));
    const title = element("h3", "", nouns[noun], " ", element("small", "", counted(freq[noun], "token")));
    byId("evidence").replaceChildren(title, ...verdicts, ...evidence);
    byId("evidence").scrollTop = 0;
  }

  headings.forEach((heading, at) =>
    heading.addEventListener("click", () => sort(at, at === column ? !descending : at > 0)));
  filters.forEach(button => button.addEventListener("click", () => {
    filters.forEach(other => other.setAttribute("aria-pressed", other === button));
    filter = Number(button.value);
    sort(filter + 2, true);
  }));
  byId("search").addEventListener("input", select);
  byId("more").addEventListener("click", showMore);
  sort(1, true);
}

start().catch(error => byId("evidence").append(`This browser cannot show the lexicon: ${error}`));
