// How far a class can be trusted, in words.

import { counted, element, number, withCode } from "dom";

export function tally({ members, given, found, judged_yes, judged_no, judged_here }) {
  const judged = judged_yes + judged_no + (judged_here ?? 0);
  const origins = !judged_here && `: ${number(given)} given, ${number(found)} found by the model`;
  return [
    element("b", counted(members, "member")),
    origins,
    ".",
    judged > 0 && ` ${number(judged)} judged.`,
  ];
}

export function trustWords({ meaning, labels_from, summary }) {
  const sentences = [
    meaning && `It means ${meaning}.`,
    labels_from && `Its labels: ${labels_from}.`,
    ...summary,
  ];
  return element(
    "ul.trust",
    sentences.filter(Boolean).map(sentence => element("li", withCode(sentence))),
  );
}
