// Sums of numbers, and of numbers that are held as logarithms.

/** How many standard errors a 95% interval reaches to either side. */
export const Z_95 = 1.96;

/**
 * Returns the sum of some numbers.
 * @param {number[]} values
 */
export function sumOf(values) {
  return values.reduce((sum, value) => sum + value, 0);
}

/**
 * Returns log(sum(exp(logs))), without underflow.
 * @param {ArrayLike<number>} logs
 * @param {number} skipped The place of one to leave out.
 */
export function logSum(logs, skipped = -1) {
  let most = -Infinity;
  for (let at = 0; at < logs.length; at++) if (at !== skipped) most = Math.max(most, logs[at]);
  if (most === -Infinity) return most;
  let sum = 0;
  for (let at = 0; at < logs.length; at++) if (at !== skipped) sum += Math.exp(logs[at] - most);
  return most + Math.log(sum);
}

/**
 * Returns the log odds of an outcome against all the others.
 * @param {number[]} logs
 * @param {number} outcome
 */
export function logOdds(logs, outcome) {
  return logs[outcome] - logSum(logs, outcome);
}

/**
 * Returns the log odds of a chance.
 * @param {number} chance
 */
export function logit(chance) {
  return Math.log(chance / (1 - chance));
}

/**
 * Returns the chance that these log odds stand for.
 * @param {number} odds
 */
export function logistic(odds) {
  return 1 / (1 + Math.exp(-odds));
}

/**
 * Returns weights scaled to sum to 1. Returns null if one is negative, or if their sum is 0 or infinite.
 * @param {number[]} weights
 */
export function toShares(weights) {
  const total = sumOf(weights);
  const isValid = weights.every((weight) => weight >= 0) && total > 0 && total < Infinity;
  return isValid ? weights.map((weight) => weight / total) : null;
}

/**
 * Returns the indices of the items that pass a test.
 * @template T
 * @param {ArrayLike<T>} items
 * @param {(item: T) => unknown} test
 */
export function indicesWhere(items, test) {
  return Array.from(items).flatMap((item, index) => (test(item) ? index : []));
}
