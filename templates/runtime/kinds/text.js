/**
 * @typedef {object} TextPredictor
 * @property {"multinomial" | "bernoulli" | "complement" | "chain" | "fisher"} method
 * @property {boolean} private Whether addresses and long numbers are passed over.
 * @property {number} ngrams
 * @property {string[]} stopWords
 * @property {number} added What smoothing adds to each count.
 * @property {number[]} totals What divides a smoothed count, for each outcome.
 * @property {string[]} vocabulary
 * @property {{sizes: number[], gaps: number[], values: number[]}} counts Each word has `sizes[word]` counts that are
 *   not 0; `gaps` steps from outcome 0 to the outcome of each.
 */

const UNSPACED = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}\u30fc\uff70";
const RUN_PARTS = new RegExp(`([${UNSPACED}]+)[+#]*|[^${UNSPACED}]+`, "gu");

// A token is a run of letters, marks and digits. Scripts written without spaces give overlapping pairs.
/** @param {string} text @param {boolean} isPrivate @returns {string[]} */
function tokensIn(text, isPrivate) {
  const ascii = /^[\0-\x7f]*$/.test(text);
  text = (ascii ? text : text.normalize("NFC")).toLowerCase();
  if (isPrivate && text.includes("@")) text = text.replace(/\S+/g, (piece) => (piece.slice(1, -1).includes("@") ? "" : piece));
  /** @type {string[]} */
  let runs = text.match(ascii ? /[a-z\d]+[+#]*/g : /[\p{L}\p{M}\p{Nd}]+[+#]*/gu) ?? [];
  const longNumber = ascii ? /\d{5}/ : /\p{Nd}{5}/u;
  if (isPrivate && longNumber.test(text)) runs = runs.filter((run) => !longNumber.test(run));
  if (ascii || !/[\u0e00-\u10ff\u1780-\u19ff\u2e80-\uffff]/.test(text)) return runs;
  return runs.flatMap((run) =>
    [...run.matchAll(RUN_PARTS)].flatMap(([part, unspaced]) => {
      const letters = [...(unspaced ?? "")];
      return letters.length > 1 ? letters.slice(1).map((letter, at) => letters[at] + letter) : (unspaced ?? part);
    }),
  );
}

// A flat table [word][outcome] of the counts.
/** @param {TextPredictor} predictor */
function wordCounts({ counts: { sizes, gaps, values }, totals }) {
  const table = new Float64Array(sizes.length * totals.length);
  let at = 0;
  sizes.forEach((size, word) => {
    for (let cell = word * totals.length; size--; at++) table[(cell += gaps[at])] = values[at];
  });
  return table;
}

// Flat tables [word][outcome]: `weights` is what a word adds to an outcome's log-likelihood. `absent` is what a
// text adds by lacking every word, and `rivals` is Fisher's second sum.
/** @param {TextPredictor} predictor */
function wordWeights(predictor) {
  const { method, added, totals } = predictor;
  const width = totals.length;
  const weights = wordCounts(predictor);
  const rivals = new Float64Array(method === "fisher" ? weights.length : 0);
  const absent = new Float64Array(width);
  for (let start = 0; start < weights.length; start += width) {
    const row = weights.subarray(start, start + width);
    const everywhere = row.reduce((sum, count) => sum + count);
    row.forEach((count, o) => (row[o] = totals[o] && ((method === "complement" ? everywhere - count : count) + added) / totals[o]));
    const sum = row.reduce((sum, p) => sum + p);
    row.forEach((p, o) => {
      if (method === "fisher") rivals[start + o] = Math.log(Math.max(1 - p / sum, 3e-308));
      if (method === "bernoulli") absent[o] += Math.log(1 - p);
      row[o] =
        method === "fisher" ? Math.log(Math.max(p / sum, 3e-308))
        : method === "bernoulli" ? Math.log(p) - Math.log(1 - p)
        : method === "complement" ? -Math.log(p)
        : Math.log(p);
    });
  }
  return { weights, rivals, absent };
}

// The upper tail of chi-squared with 2·terms degrees of freedom, at 2x.
/** @param {number} terms @param {number} x */
function poissonBelow(terms, x) {
  let total = terms && Math.exp(-x);
  for (let k = 1, logFactorial = 0; k < terms; k++) total += Math.exp(k * Math.log(x) - x - (logFactorial += Math.log(k)));
  return total;
}

/**
 * @param {TextPredictor} predictor
 * @returns {Scorer & {weights: Float64Array, index: Map<string, number>, knownWords: (text: string) => number[]}}
 */
kinds.text = (predictor, model) => {
  const { method, ngrams, totals } = predictor;
  const { weights, rivals, absent } = wordWeights(predictor);
  const index = new Map(predictor.vocabulary.map((word, at) => [word, at]));
  const stopped = new Set(predictor.stopWords);
  const [sums, rivalSums] = [new Float64Array(totals.length), new Float64Array(totals.length)];

  /** @param {string} text */
  function knownWords(text) {
    let tokens = tokensIn(text, predictor.private);
    if (stopped.size) tokens = tokens.filter((token) => !stopped.has(token));
    const words = [];
    for (let length = 1; length <= ngrams; length++) {
      for (let at = 0; at + length <= tokens.length; at++) {
        const word = index.get(length > 1 ? tokens.slice(at, at + length).join(" ") : tokens[at]);
        if (word !== undefined) words.push(word);
      }
    }
    return method === "bernoulli" ? [...new Set(words)] : words;
  }

  /** @param {Float64Array} table @param {number[]} words @param {Float64Array} into */
  function sum(table, words, into) {
    const width = into.fill(0).length;
    for (const word of words) for (let o = 0; o < width; o++) into[o] += table[word * width + o];
  }

  const longestBlank = Math.max(...model.missing.map((text) => text.length)) + 8;
  return {
    weights,
    index,
    knownWords,
    takesTokens: !predictor.private,
    givesScores: method === "fisher",
    add(answer, logs) {
      const text = Array.isArray(answer) ? answer.join(" ") : String(answer ?? "");
      const blank = text.trim().length <= longestBlank && isBlank(text, model);
      const words = blank ? [] : knownWords(text);
      sum(weights, words, sums);
      if (method === "fisher") sum(rivals, words, rivalSums);
      for (let o = 0; o < logs.length; o++) {
        if (method === "fisher") {
          const score = (1 + poissonBelow(words.length, -sums[o]) - poissonBelow(words.length, -rivalSums[o])) / 2;
          logs[o] += Math.log(Math.min(Math.max(score, 0), 1));
        } else if (words.length) logs[o] += sums[o] + absent[o];
      }
      return words.length ? 0 : blank ? BLANK : UNREAD;
    },
  };
};
