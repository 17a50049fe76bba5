// Making elements. Corpus text only ever enters the page as text nodes.

/** `element("a.quiet", {href}, "text")`. The attributes are optional, and false children vanish. */
export function element(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const made = document.createElement(tag);
  made.classList.add(...classes.filter(Boolean));
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) made.style.setProperty(name, value);
    else if (isShown(value)) made.setAttribute(name, value);
  }
  return fill(made, children);
}

const isShown = value => value !== false && value !== null && value !== undefined;

export function fill(parent, ...children) {
  parent.replaceChildren(...children.flat(Infinity).filter(isShown));
  return parent;
}

/** A box that shows `waiting` until the answer comes, and then the answer or what went wrong. */
export function later(answer, render, waiting = "…") {
  const box = element("div", { "aria-busy": true }, element("p.waiting", waiting));
  answer
    .then(render)
    .catch(problem)
    .then(content => fill(box, content).removeAttribute("aria-busy"));
  return box;
}

/** A message's later lines show a query, and point into it. */
export function problem(error) {
  const [first, ...shown] = error.message.split("\n");
  return element(
    "div.problem",
    { role: "alert" },
    element("p", withCode(first)),
    shown.length > 0 && element("pre.scroll", shown.join("\n")),
  );
}

/** Messages put commands between backticks. */
export const withCode = text =>
  text.split("`").map((part, at) => (at % 2 ? element("code", part) : part));

export const joined = (items, between = ", ") =>
  items.flatMap((item, at) => (at ? [between, item] : [item]));
export const number = value => value.toLocaleString("en");
export const counted = (count, one, many = `${one}s`) =>
  `${number(count)} ${count === 1 ? one : many}`;
// Rounded down, so that 50% always means yes, and nothing is certain.
export const percent = share => `${Math.min(99, Math.floor(share * 100 + 1e-6))}%`;

export function table(className, headings, rows) {
  const heading = each => (each.tagName === "TH" ? each : element("th", { scope: "col" }, each));
  const cell = each => (each?.tagName === "TD" ? each : element("td", each));
  const head = element("thead", element("tr", headings.map(heading)));
  const body = element(
    "tbody",
    rows.map(cells => element("tr", cells.map(cell))),
  );
  return element("div.scroll", element(`table.figures.${className}`, head, body));
}

export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
