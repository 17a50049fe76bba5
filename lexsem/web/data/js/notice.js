// What the page says outside any view: a warning that stays until its cause is gone.

import { element, fill } from "dom";

const standing = new Map();

/** Without content, the topic's warning goes. */
export function warn(topic, ...content) {
  if (content.length) standing.set(topic, element("p", ...content));
  else standing.delete(topic);
  fill(document.getElementById("warnings"), [...standing.values()]);
}
