// Every view has an address, #view?name=value, which holds all that is needed to show it again.

import { element } from "dom";

export function address(view, values = {}) {
  const given = Object.entries(values).filter(([, value]) => value);
  return `#${view}${given.length ? `?${new URLSearchParams(given)}` : ""}`;
}

export function here() {
  const [, view, query] = location.hash.match(/^#?([^?]*)\??(.*)/);
  return { view, values: Object.fromEntries(new URLSearchParams(query)) };
}

/** This view with some values changed. */
export const changed = values => address(here().view, { ...here().values, ...values });

/** Record a move within the view, which Back then passes over. */
export const remember = values => history.replaceState(history.state, "", changed(values));

export function go(target) {
  if (target === location.hash) dispatchEvent(new HashChangeEvent("hashchange"));
  else location.hash = target;
}

export const link = (view, values, ...children) =>
  element("a", { href: address(view, values) }, ...children);

export const entryLink = (term, form, name) =>
  element("a.term", { href: address("entry", { term, class: name }) }, form ?? term);

export const isQuery = typed => /[[\]"“@]/.test(typed);
