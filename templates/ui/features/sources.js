// Repeats each question's source beside its answer in "why".
import { maybe, one } from "../dom.js";

/** @type {Feature} */
export function sourcesFeature(app) {
  const sources = app.fields.map((field) => maybe(field, ".source"));
  app.retellers.push((row, question) => {
    const source = sources[question];
    if (source && !maybe(row, ".source")) one(row, "span").append(source.cloneNode(true));
  });
}
