// How well each character of a key separates the outcomes that are left: the mutual information of its answer and the
// outcome, in bits. A key's outcomes start equal, so all of them are weighed, and not just the likeliest few.
import { sumOf } from "../sums.js";

/** A size is taken to be answered in up to so many bands. */
const BANDS = 16;
/** With this slope, the logistic curve is within 0.01 of the normal distribution function (Haley, 1952). */
const NORMAL_SLOPE = 1.702;

/**
 * Returns what one chance adds to an entropy, in bits.
 * @param {number} chance
 */
function entropyTerm(chance) {
  return chance > 0 ? -chance * Math.log2(chance) : 0;
}

/**
 * Returns P(band | outcome) as [band][outcome]. The bands are narrow where many outcomes lie.
 * @param {RangePredictor} predictor
 */
function bandTable({ mean, sd, mistakes }) {
  const marks = Float64Array.from(mean.flatMap((middle, outcome) => [middle - sd[outcome], middle + sd[outcome]]));
  marks.sort();
  const inner = Array.from({ length: BANDS - 1 }, (_, at) => marks[Math.floor(((at + 1) * marks.length) / BANDS)]);
  const edges = [-Infinity, ...new Set(inner), Infinity];
  const below = edges.map((edge) => {
    return mean.map((middle, outcome) => 1 / (1 + Math.exp((NORMAL_SLOPE * (middle - edge)) / sd[outcome])));
  });
  const level = mistakes / (edges.length - 1);
  return below.slice(1).map((row, band) => {
    return row.map((share, outcome) => (1 - mistakes) * (share - below[band][outcome]) + level);
  });
}

/**
 * Returns the sum of each value times its outcome's chance.
 * @param {ArrayLike<number>} values
 * @param {number[]} chances
 */
function expectation(values, chances) {
  let sum = 0;
  for (let outcome = 0; outcome < chances.length; outcome++) sum += values[outcome] * chances[outcome];
  return sum;
}

/**
 * Returns a function that gives a character's gain from the outcomes' chances: the entropy of its answer, less the
 * entropy that is left once the outcome is known. The second is worked out once, so a gain takes few logarithms.
 * @param {CompiledPredictor} predictor
 * @returns {(chances: number[]) => number}
 */
export function separation(predictor) {
  const { probabilities } = /** @type {DiscretePredictor} */ (predictor);
  const table = probabilities ?? bandTable(/** @type {RangePredictor} */ (predictor));
  const noise = new Float64Array(table[0].length);
  for (const row of table) {
    for (let outcome = 0; outcome < row.length; outcome++) noise[outcome] += entropyTerm(row[outcome]);
  }
  return (chances) => sumOf(table.map((row) => entropyTerm(expectation(row, chances)))) - expectation(noise, chances);
}
