/** @param {number} x */
function trigamma(x) {
  let sum = 0;
  for (; x < 6; x++) sum += 1 / (x * x);
  return sum + 1 / x + 1 / (2 * x * x) + 1 / (6 * x ** 3);
}

// A 95% interval for an outcome's chance, from how few cases stand behind each number that it uses: the delta
// method on its log odds. Null if some of those numbers were not counted.
/** @param {App} app @param {number} outcome @param {number[]} posterior */
function chanceInterval(app, outcome, posterior) {
  const { data, model, state, result } = app;
  if (model.network || !data.cases) return null;
  const added = app.engine.contributions(state.answers);
  const counted = data.priorsFrom === "counted" && state.priors === model.priors;
  const variances = data.cases.map((cases) => (counted && cases ? trigamma(cases) : 0));
  for (const p of app.answered()) {
    const { counts, added: extra = 0, cases } = data.questions[p];
    const { sd } = /** @type {any} */ (model.predictors[p]);
    if (!counts && !cases) return null;
    variances.forEach((_, o) => {
      let variance = 0;
      // The logarithm of a Dirichlet share.
      if (counts) variance = trigamma(counts[result.used[p]][o] + extra) - trigamma(sumOf(counts.map((row) => row[o] + extra)));
      else if (cases) {
        // The logarithm of a normal density whose mean and variance are estimates, at z deviations out.
        const squared = -2 * (Number(added[p]?.[o]) + Math.log(sd[o]));
        variance = squared / Math.max(cases[o], 1) + (squared - 1) ** 2 / (2 * Math.max(cases[o] - 1, 1));
      }
      variances[o] += variance / model.temperature ** 2;
    });
  }
  const logs = posterior.map((_, o) => (o === outcome ? -Infinity : result.logs[o] / model.temperature + Math.log(state.priors[o])));
  const rest = logSum(logs);
  const centre = result.logs[outcome] / model.temperature + Math.log(state.priors[outcome]) - rest;
  const rivals = sumOf(logs.map((log, o) => (log > -Infinity ? Math.exp(2 * (log - rest)) * variances[o] : 0)));
  const reach = 1.96 * Math.sqrt(variances[outcome] + rivals);
  return Number.isFinite(centre + reach) ? [-reach, reach].map((step) => 1 / (1 + Math.exp(-centre - step))) : null;
}
