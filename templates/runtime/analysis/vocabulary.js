// A text predictor's words, with how often each was seen.
import { sumOf } from "../sums.js";
import { splitTokens } from "../tokens.js";

/**
 * Returns each word's count over all outcomes, in the order of the vocabulary.
 * @param {TextPredictor} predictor
 */
export function wordTotals(predictor) {
  if (predictor.method === "fitted") return predictor.seen;
  const { sizes, values } = predictor.counts;
  let end = 0;
  return sizes.map((size) => {
    end += size;
    return sumOf(values.slice(end - size, end));
  });
}

/**
 * Returns the entries that match a query, best first: the whole query, then its tokens, then words that start with a
 * token, then words that contain one.
 * @template {{word: string}} Entry
 * @param {Entry[]} entries
 * @param {string} query
 */
export function searchWords(entries, query) {
  if (!query.trim()) return entries;
  const tokens = splitTokens(query, false);
  const phrase = tokens.join(" ");
  /** @param {Entry} entry */
  function rank({ word }) {
    if (word === phrase) return 0;
    if (tokens.includes(word)) return 1;
    return tokens.some((token) => word.startsWith(token)) ? 2 : 3;
  }
  // A lone letter, as in "hasn't", is in too many words to be searched for inside them.
  const parts = tokens.filter((token) => token.length > 1 || tokens.length === 1);
  const matches = entries.filter(({ word }) => tokens.includes(word) || parts.some((part) => word.includes(part)));
  return matches.sort((a, b) => rank(a) - rank(b));
}
