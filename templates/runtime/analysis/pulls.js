// How the words of a text pull towards an outcome or away from it.
import { indicesWhere, logSum } from "../sums.js";
import { UNSPACED, findLongNumbers, splitTokens } from "../tokens.js";

const UNSPACED_PAIR = new RegExp(`^[${UNSPACED}]{2}$`, "u");

/**
 * A stretch of a text. `token` is set if it is a word that may count, and `pull` if the model knows that word.
 * @typedef {{text: string, token?: string, pull?: number}} TextPiece
 */

/**
 * Returns what a word adds to each outcome's log-likelihood.
 * @param {TextScorer} scorer
 * @param {number} word
 */
function weightsOfWord({ weights, width }, word) {
  return Array.from(weights.subarray(word * width, (word + 1) * width));
}

/**
 * Returns a word's pull: the logarithm of how much better it fits an outcome than it fits the others, on average.
 * @param {TextScorer} scorer
 * @param {number} word
 * @param {number} outcome
 * @param {number} scale What the scorer gives for the text that the word is in.
 */
export function wordPull(scorer, word, outcome, scale = 1) {
  const weights = weightsOfWord(scorer, word).map((weight) => weight * scale);
  const others = weights.filter((_, other) => other !== outcome);
  const pull = weights[outcome] - logSum(others) + Math.log(others.length);
  // Fisher's method holds ln 0 as -708.
  return Math.abs(pull) > 600 ? pull * Infinity : pull;
}

/**
 * Returns a minimal set of the words that together rule out all of the outcomes, each with the outcomes that it rules
 * out. Returns an empty list if the words leave some outcome possible.
 * @param {TextScorer} scorer
 * @param {number[]} words
 * @param {number[]} outcomes
 */
export function findRulingWords(scorer, words, outcomes) {
  const candidates = words.map((word) => {
    const ruledOut = indicesWhere(weightsOfWord(scorer, word), (weight) => weight === -Infinity);
    return { word, ruledOut: new Set(ruledOut) };
  });
  // For each outcome, how many of the remaining words rule it out.
  const times = outcomes.map((outcome) => candidates.filter(({ ruledOut }) => ruledOut.has(outcome)).length);
  if (times.includes(0)) return [];
  candidates.sort((a, b) => a.ruledOut.size - b.ruledOut.size);
  return candidates.filter(({ ruledOut }) => {
    const places = indicesWhere(outcomes, (outcome) => ruledOut.has(outcome));
    if (places.some((at) => times[at] === 1)) return true;
    for (const at of places) times[at]--;
    return false;
  });
}

/**
 * Cuts a stretch of text that has no spaces into its tokens and the text between them. Where tokens are overlapping
 * pairs of characters, each piece holds only its pair's first character.
 * @param {string} run
 * @param {TextPredictor} predictor
 */
function cutRun(run, predictor) {
  const lower = run.toLowerCase();
  const text = lower.length === run.length ? run : lower;
  let searchFrom = 0;
  const spans = splitTokens(run, predictor.private).map((token) => {
    const start = lower.indexOf(token, searchFrom);
    searchFrom = start + (UNSPACED_PAIR.test(token) ? [...token][0] : token).length;
    return { token, start };
  });
  /** @type {TextPiece[]} */
  const pieces = [];
  let done = 0;
  spans.forEach(({ token, start }, at) => {
    const end = Math.min(start + token.length, spans[at + 1]?.start ?? Infinity);
    pieces.push({ text: text.slice(done, start) });
    pieces.push({ text: text.slice(start, end), token });
    done = end;
  });
  pieces.push({ text: text.slice(done) });
  return pieces;
}

/**
 * Cuts a text into pieces. A known token gets its own pull, and its share of each phrase that it is in.
 * @param {string} text
 * @param {TextPredictor} predictor
 * @param {TextScorer} scorer
 * @param {Map<number, number>} pulls By word.
 */
export function spreadPulls(text, predictor, scorer, pulls) {
  const stopWords = new Set(predictor.stopWords);
  const runs = text.normalize("NFC").split(/(\s+)/);
  const pieces = runs.flatMap((run) => cutRun(run, predictor));
  const found = pieces.filter(({ token }) => token);
  const longNumbers = findLongNumbers(predictor.private ? found.map(({ token }) => String(token)) : []);
  found.forEach((piece, at) => {
    if (longNumbers.has(at) || stopWords.has(String(piece.token))) delete piece.token;
  });
  const tokens = found.filter(({ token }) => token);
  for (let length = 1; length <= predictor.ngrams; length++) {
    for (let at = 0; at + length <= tokens.length; at++) {
      const phrase = tokens.slice(at, at + length);
      const word = scorer.index.get(phrase.map(({ token }) => token).join(" "));
      if (word === undefined) continue;
      for (const piece of phrase) piece.pull = (piece.pull ?? 0) + (pulls.get(word) ?? 0) / length;
    }
  }
  return pieces;
}

/**
 * Returns the words that pull hardest either way, strongest first.
 * @param {Map<number, number>} pulls
 * @param {number} most
 */
export function strongestPulls(pulls, most) {
  const all = Array.from(pulls, ([word, pull]) => ({ word, pull, size: Math.abs(pull) }));
  const strong = all.filter(({ size }) => size > 0.05);
  // Two infinite pulls differ by NaN.
  strong.sort((a, b) => b.size - a.size || 0);
  return strong.slice(0, most);
}
