// Taking a class away, or in a report the judgements.

import { download, element, fill, problem, withCode } from "dom";
import { ask, isLive } from "source";

const FORMATS = {
  jsonl: "spaCy patterns",
  xlsx: "Excel workbook",
  tsv: "TSV",
  ttl: "SKOS",
  xml: "WN-LMF",
};

export function exportPanel(name) {
  const status = element("div", { role: "status" });
  const button = (label, file, values) =>
    element(
      "button",
      {
        async onclick() {
          fill(status, element("p.waiting", `Writing ${file}…`));
          try {
            download(await ask("export", values), file);
            fill(status, element("p.quiet", `Downloaded ${file}.`));
          } catch (error) {
            fill(status, problem(error));
          }
        },
      },
      label,
    );
  if (!isLive)
    return [
      element(
        "p",
        withCode(
          "This browser keeps your judgements, but a report cannot learn from them. Download those of all classes, and give the file to `lexsem run` as `--corrections corrections.tsv`.",
        ),
      ),
      element("p", button("Download corrections", "corrections.tsv")),
      status,
    ];
  return [
    element("p", `The members of ${name} as they stand, with your judgements.`),
    element(
      "p.buttons",
      Object.entries(FORMATS).map(([format, label]) =>
        button([label, " ", element("small", `.${format}`)], `${name.toLowerCase()}.${format}`, {
          name,
          format,
        }),
      ),
    ),
    status,
  ];
}
