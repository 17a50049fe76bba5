// Forms whose values live in the address.

import { address, changed, go, here } from "address";
import { element, number } from "dom";
import { ask } from "source";

export const field = (label, control, size = "") =>
  element(`label.field.${size}`, element("span", label), control);

export const textInput = (name, attributes = {}) =>
  element("input", {
    name,
    value: here().values[name],
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    ...attributes,
  });

export function choice(name, options) {
  const option = ([value, label]) =>
    element("option", { value, selected: value === here().values[name] }, label);
  return element("select", { name }, options.map(option));
}

export function form(view, action, ...fields) {
  const onsubmit = event => {
    event.preventDefault();
    go(address(view, Object.fromEntries(new FormData(event.target))));
  };
  return element("form.controls", { onsubmit }, fields, element("button.primary", action));
}

let fields;
export const documentFields = () => (fields ??= ask("fields").catch(() => []));

/** Conditions on the documents, such as `genre=news; year>=2000`, with the corpus's own on offer. */
export function subcorpusField(name, label, otherwise) {
  const offered = element("datalist", { id: `${name}-values` });
  documentFields().then(all =>
    offered.append(
      ...all.flatMap(each =>
        each.values.map(({ value, documents }) =>
          element("option", { value: `${each.name}=${value}` }, `${number(documents)} documents`),
        ),
      ),
    ),
  );
  return [field(label, textInput(name, { list: offered.id, placeholder: otherwise })), offered];
}

export const conditions = (typed = "") =>
  typed
    .split(";")
    .map(each => each.trim())
    .filter(Boolean);

export const startOf = values => Math.max(0, parseInt(values.start) || 0);

export function pager(start, size, total) {
  const to = (at, label) => element("a.button", { href: changed({ start: at }) }, label);
  return (
    total > size &&
    element(
      "p.pager",
      start > 0 && to(Math.max(0, start - size), "Previous"),
      element(
        "span.quiet",
        `${number(start + 1)} to ${number(Math.min(start + size, total))} of ${number(total)}`,
      ),
      start + size < total && to(start + size, "Next"),
    )
  );
}
