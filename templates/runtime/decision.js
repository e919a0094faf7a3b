// The rule that chooses an outcome.

/** Shares that are closer than this are tied. */
export const TIE = 1e-12;

/**
 * Returns the outcomes that tie for the greatest share. The one that wins the tie comes first.
 * @param {number[]} shares
 * @param {CompiledModel} model
 */
export function findLeaders(shares, model) {
  const top = Math.max(...shares);
  return model.tieOrder.filter((outcome) => shares[outcome] >= top - TIE);
}

/**
 * Returns the outcomes that it would cost most to miss. The first is the decision, and any others tie with it.
 * @param {Views | null} views
 * @param {CompiledModel} model
 */
export function decide(views, model) {
  return views ? findLeaders(views.adjusted, model) : [];
}
