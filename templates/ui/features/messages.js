// Finds the column of messages in a table that does not name it as the model does, such as an export of tickets.
import { firstRows } from "../../runtime/tables/layout.js";

/**
 * Returns a layout that takes the longest column as the text, or null if this separator does not give a table.
 * Sentences have commas too, so a comma or a semicolon needs a header of short names and no space after it.
 * @param {string} text
 * @param {string} separator
 * @returns {Layout | null}
 */
function tryTable(text, separator) {
  const [first = [], ...others] = firstRows(text, separator);
  if (first.length < 2 || others[0]?.length !== first.length) return null;
  const hasHeader = first.every((cell) => /^([\p{L}#][^.!?]{0,40})?$/u.test(cell) && !/\d{3}|^\S*\d$/.test(cell));
  const isProse = firstRows(text, "")[0][0].includes(`${separator} `);
  if (separator !== "\t" && (isProse || !hasHeader)) return null;
  const lengths = first.map((_, at) => others.map((row) => row[at]).join("").length);
  const longest = lengths.indexOf(Math.max(...lengths));
  return { separator, hasHeader, columns: first.map((_, at) => (at === longest ? 0 : -1)), isGuess: true };
}

/** @type {Feature} */
export function messagesFeature(app) {
  app.findMessages = (text, detected) => {
    if (detected.hasHeader) return detected;
    return tryTable(text, "\t") ?? tryTable(text, ";") ?? tryTable(text, ",") ?? detected;
  };
}
