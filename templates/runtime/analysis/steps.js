// The steps by which the answers lead from the priors to the result.

/**
 * Returns a term's strength: its highest log-likelihood less its lowest.
 * @param {Term} term
 */
function termStrength({ logs }) {
  let least = Infinity;
  let most = -Infinity;
  for (let outcome = 0; outcome < logs.length; outcome++) {
    least = Math.min(least, logs[outcome]);
    most = Math.max(most, logs[outcome]);
  }
  return most - least;
}

/**
 * Splits the terms so that they make at most `most` steps. Returns the `strong` ones, in order, which get a step each,
 * and the `weak` ones, which share the last step.
 * @param {Term[]} terms
 * @param {number} most
 */
export function splitWeakTerms(terms, most) {
  if (terms.length <= most) return { strong: terms, weak: [] };
  const ranked = terms.map((term) => ({ term, strength: termStrength(term) }));
  ranked.sort((a, b) => b.strength - a.strength);
  const weak = new Set(ranked.slice(most - 1).map(({ term }) => term));
  return { strong: terms.filter((term) => !weak.has(term)), weak: [...weak] };
}

/**
 * Returns the sum of one or more terms for each outcome.
 * @param {Term[]} terms
 */
export function sumTerms(terms) {
  const sums = new Float64Array(terms[0].logs.length);
  for (const { logs } of terms) {
    for (let outcome = 0; outcome < logs.length; outcome++) sums[outcome] += logs[outcome];
  }
  return sums;
}

/**
 * Returns the logarithm of prior × likelihood before the first step and after each one, as [step][outcome].
 * @param {number[]} priors
 * @param {{logs: ArrayLike<number>}[]} steps
 */
export function runningLogs(priors, steps) {
  const totals = [priors.map(Math.log)];
  for (const [at, { logs }] of steps.entries()) totals.push(totals[at].map((log, outcome) => log + logs[outcome]));
  return totals;
}
