// Matches a reader's answers to names, however they are spelt.

/** The answer is not known. */
export const BLANK = -1;
/** The answer is filled in, but was not understood. */
export const UNREAD = -2;

/**
 * Returns an answer as text, without the spaces around it.
 * @param {unknown} answer
 */
export function trimAnswer(answer) {
  const text = String(answer ?? "");
  return text.trim().normalize("NFC");
}

/**
 * Replaces full-width and no-break characters by plain ones.
 * @param {string} text
 */
export function narrowText(text) {
  return text.replace(/[\xa0\u3000\uff01-\uff5e]/g, (form) => form.normalize("NFKC"));
}

/**
 * Returns one key for dark, Dark and DARK, or for 1 and 1.0. Doubled spaces and a last full stop make no
 * difference. Mixed case such as hId keeps a key of its own.
 * @param {unknown} answer
 */
export function foldAnswer(answer) {
  const text = narrowText(trimAnswer(answer))
    .replace(/^(-?(?:0|[1-9]\d*))(?:\.0+|,00?)$/, "$1")
    .replace(/  +/g, " ")
    .replace(/(\p{L})\.$/u, "$1");
  const isMixedCase = /\p{Ll}\p{Lu}|\p{Lu}\p{Lu}\p{Ll}/u.test(text);
  return isMixedCase ? text : text.toUpperCase().toLowerCase();
}

/**
 * Tells whether an answer means "not known".
 * @param {unknown} answer
 * @param {CompiledModel} model
 */
export function isBlank(answer, model) {
  return model.missing.includes(foldAnswer(String(answer ?? "").toLowerCase()));
}

/**
 * Returns BLANK or UNREAD for an answer that could not be used.
 * @param {unknown} answer
 * @param {CompiledModel} model
 */
export function blankOrUnread(answer, model) {
  return isBlank(answer, model) && !Array.isArray(answer) ? BLANK : UNREAD;
}

/**
 * Returns a function that finds a name's index: exactly, or else by a spelling that can stand for only one name.
 * @param {string[]} names
 * @returns {(answer: unknown) => number | undefined}
 */
export function nameFinder(names) {
  /** @type {Map<unknown, number>} */
  const exact = new Map(names.map((name, index) => [name, index]));
  /** @type {Map<string, number | undefined>} */
  const loose = new Map();
  names.map(foldAnswer).forEach((key, index) => loose.set(key, loose.has(key) ? undefined : index));
  return (answer) => exact.get(answer) ?? exact.get(trimAnswer(answer)) ?? loose.get(foldAnswer(answer));
}

/**
 * Returns a function that finds an attribute's index by its label, or by another value that stands for it.
 * @param {CompiledPredictor} predictor
 * @returns {(answer: unknown) => number | undefined}
 */
export function aliasFinder({ aliases = [] }) {
  const find = nameFinder(aliases.map(([alias]) => alias));
  return (answer) => aliases[find(answer) ?? -1]?.[1];
}
