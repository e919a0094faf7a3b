// A large model holds counts in place of probabilities. render/counted.py checks that this gives them exactly.

/**
 * Fills in each table of probabilities that a model left out, and returns the model.
 * @param {CompiledModel} model
 * @param {Question[]} questions
 */
export function fillTables(model, questions) {
  questions.forEach(({ counts, added = 0 }, question) => {
    const predictor = /** @type {DiscretePredictor} */ (model.predictors[question]);
    if (!counts || predictor.probabilities !== null) return;
    const totals = counts[0].map(() => 0);
    for (const row of counts) row.forEach((count, outcome) => (totals[outcome] += count));
    const divisors = totals.map((total) => total + added * counts.length);
    predictor.probabilities = counts.map((row) => row.map((count, outcome) => (count + added) / divisors[outcome]));
  });
  return model;
}
