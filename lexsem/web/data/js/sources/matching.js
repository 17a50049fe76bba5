// Finding entries in a report, as the server's resolver would.

/** What the spellings of a term have in common, but for the plural. */
export const plain = text =>
  text
    .normalize()
    .toLowerCase()
    .replace(/['’]s?(?= |$)/g, "")
    .replace(/[-‐‑–_\s]+/g, " ");

/** The typed words, and then what they may be the plural of. */
export function singulars(typed, irregular) {
  const [, start, head] = plain(typed.trim()).match(/^(.* |)(.*)$/);
  const regular = [head.replace(/s$/, ""), head.replace(/es$/, ""), head.replace(/ies$/, "y")];
  return [head, irregular.get(head) ?? head, ...regular].map(each => start + each);
}

/** With a *, the pattern covers the whole term. Without, it may stand anywhere in it. */
export function matcher(typed) {
  const parts = plain(typed.trim()).split("*");
  if (parts.length === 1) return term => term.includes(parts[0]);
  const first = parts.shift(),
    last = parts.pop();
  return term => {
    let at = first.length;
    for (const part of parts) {
      if ((at = term.indexOf(part, at)) < 0) return false;
      at += part.length;
    }
    return term.startsWith(first) && term.endsWith(last) && at + last.length <= term.length;
  };
}
