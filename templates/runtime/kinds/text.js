// Free text, scored by the words and phrases that the model knows.
import { BLANK, UNREAD, isBlank } from "../spelling.js";
import { tokenise } from "../tokens.js";

/** Fisher's method takes this for a probability of 0, so that its logarithms stay finite. */
const LEAST_SHARE = 3e-308;

/**
 * Returns the cells as a flat table [word][outcome].
 * @param {PackedCells} cells
 * @param {number} width The number of outcomes.
 */
function unpackCells({ sizes, gaps, values }, width) {
  const table = new Float64Array(sizes.length * width);
  let at = 0;
  sizes.forEach((size, word) => {
    let cell = word * width;
    for (const end = at + size; at < end; at++) {
      cell += gaps[at];
      table[cell] = values[at];
    }
  });
  return table;
}

/**
 * What words add to each outcome's log-likelihood. `weights` is a flat table [word][outcome], and `rivals` is another
 * for Fisher's second sum. `offset` is what any text with a known word adds. `scale` multiplies the words' sum.
 * @typedef {object} WordWeights
 * @property {Float64Array} weights
 * @property {Float64Array} rivals
 * @property {ArrayLike<number>} offset
 * @property {(words: number[]) => number} scale
 */

/**
 * Returns fitted weights, each times its word's rarity. A text's sum is divided by the length of its rarities.
 * @param {FittedText} predictor
 * @returns {WordWeights}
 */
function readFittedWeights({ cells, blank, offset, cases, seen }) {
  const width = blank.length;
  const rarity = seen.map((count) => 1 + Math.log((1 + cases) / (1 + count)));
  const weights = unpackCells(cells, width).map((cell, at) => {
    return (blank[at % width] + cell) * rarity[Math.floor(at / width)];
  });
  /**
   * Returns the factor that gives a text's vector of rarities the length 1.
   * @param {number[]} words
   */
  function scale(words) {
    let squares = 0;
    for (const word of words) squares += rarity[word] ** 2;
    return 1 / Math.sqrt(squares);
  }
  return { weights, rivals: new Float64Array(0), offset, scale };
}

/**
 * Returns the weights that a textbook method gives the counts.
 * @param {CountedText} predictor
 * @returns {WordWeights}
 */
function weighCounts(predictor) {
  const { method, added, totals, scale = 1 } = predictor;
  const width = totals.length;
  const weights = unpackCells(predictor.counts, width);
  const rivals = new Float64Array(method === "fisher" ? weights.length : 0);
  const absent = new Float64Array(width);
  for (let start = 0; start < weights.length; start += width) {
    // The row is rewritten in place: from counts to probabilities, and then to weights.
    const row = weights.subarray(start, start + width);
    const everywhere = row.reduce((sum, count) => sum + count);
    row.forEach((count, outcome) => {
      const seen = method === "complement" ? everywhere - count : count;
      row[outcome] = totals[outcome] && (seen + added) / totals[outcome];
    });
    const rowTotal = row.reduce((sum, chance) => sum + chance);
    row.forEach((chance, outcome) => {
      if (method === "fisher") {
        row[outcome] = Math.log(Math.max(chance / rowTotal, LEAST_SHARE));
        rivals[start + outcome] = Math.log(Math.max(1 - chance / rowTotal, LEAST_SHARE));
      } else if (method === "bernoulli") {
        row[outcome] = Math.log(chance) - Math.log(1 - chance);
        absent[outcome] += Math.log(1 - chance);
      } else {
        row[outcome] = method === "complement" ? -Math.log(chance) : Math.log(chance);
      }
    });
  }
  return { weights, rivals, offset: absent.map((log) => log * scale), scale: () => scale };
}

/**
 * Returns the upper tail of chi-squared with 2·terms degrees of freedom, at 2x.
 * @param {number} terms
 * @param {number} x
 */
function chiSquaredTail(terms, x) {
  let total = terms && Math.exp(-x);
  let logFactorial = 0;
  for (let k = 1; k < terms; k++) {
    logFactorial += Math.log(k);
    total += Math.exp(k * Math.log(x) - x - logFactorial);
  }
  return total;
}

/**
 * Returns Robinson's score from 0 to 1, by Fisher's method, from the sums of the words' logarithms for and against.
 * @param {number} words How many there are.
 * @param {number} sum
 * @param {number} rivalSum
 */
function fisherScore(words, sum, rivalSum) {
  const score = (1 + chiSquaredTail(words, -sum) - chiSquaredTail(words, -rivalSum)) / 2;
  return Math.min(Math.max(score, 0), 1);
}

/**
 * Writes in `sums` the sum of the words' rows of a flat table [word][outcome].
 * @param {Float64Array} table
 * @param {number[]} words
 * @param {Float64Array} sums
 */
function sumWordRows(table, words, sums) {
  const width = sums.length;
  sums.fill(0);
  for (const word of words) {
    for (let outcome = 0; outcome < width; outcome++) sums[outcome] += table[word * width + outcome];
  }
}

/**
 * Returns the scorer of a text, by fitted weights or by one of the textbook methods.
 * @param {TextPredictor} predictor
 * @param {CompiledModel} model
 * @returns {TextScorer}
 */
export function textScorer(predictor, model) {
  const { method, ngrams } = predictor;
  const { weights, rivals, offset, scale } =
    method === "fitted" ? readFittedWeights(predictor) : weighCounts(predictor);
  const width = offset.length;
  const index = new Map(predictor.vocabulary.map((word, at) => [word, at]));
  const stopWords = new Set(predictor.stopWords);
  const sums = new Float64Array(width);
  const rivalSums = new Float64Array(width);
  // A longer text cannot mean "not known", so it need not be folded.
  const longestBlank = Math.max(...model.missing.map((text) => text.length)) + 8;

  /**
   * Returns the indices in the vocabulary of a text's words and phrases. Some methods count each only once.
   * @param {string} text
   */
  function knownWords(text) {
    let tokens = tokenise(text, predictor.private);
    if (stopWords.size) tokens = tokens.filter((token) => !stopWords.has(token));
    const words = [];
    for (let length = 1; length <= ngrams; length++) {
      for (let at = 0; at + length <= tokens.length; at++) {
        const word = index.get(length > 1 ? tokens.slice(at, at + length).join(" ") : tokens[at]);
        if (word !== undefined) words.push(word);
      }
    }
    return method === "bernoulli" || method === "fitted" ? [...new Set(words)] : words;
  }

  return {
    weights,
    width,
    scale,
    index,
    knownWords,
    takesTokens: !predictor.private,
    givesScores: method === "fisher",
    add(answer, logs) {
      const text = Array.isArray(answer) ? answer.join(" ") : String(answer ?? "");
      const blank = text.trim().length <= longestBlank && isBlank(text, model) && !Array.isArray(answer);
      const words = blank ? [] : knownWords(text);
      sumWordRows(weights, words, sums);
      if (method === "fisher") {
        sumWordRows(rivals, words, rivalSums);
        for (let outcome = 0; outcome < logs.length; outcome++) {
          logs[outcome] += Math.log(fisherScore(words.length, sums[outcome], rivalSums[outcome]));
        }
      } else if (words.length) {
        const factor = scale(words);
        for (let outcome = 0; outcome < width; outcome++) logs[outcome] += sums[outcome] * factor + offset[outcome];
      }
      if (words.length) return 0;
      return blank ? BLANK : UNREAD;
    },
  };
}
