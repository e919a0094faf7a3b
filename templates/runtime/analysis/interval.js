// The 95% interval beside a chance, which shows how few cases stand behind the numbers that it uses.
import { Z_95, logOdds, logSum, logistic, sumOf } from "../sums.js";

/**
 * Returns the second derivative of log Γ, by its recurrence and asymptotic series.
 * @param {number} x
 */
function trigamma(x) {
  let sum = 0;
  for (; x < 6; x++) sum += 1 / (x * x);
  return sum + 1 / x + 1 / (2 * x * x) + 1 / (6 * x ** 3);
}

/**
 * Returns the variance of the logarithm of one share of a Dirichlet distribution.
 * @param {number[]} counts The distribution's parameters.
 * @param {number} state
 */
export function dirichletVariance(counts, state) {
  return trigamma(counts[state]) - trigamma(sumOf(counts));
}

/**
 * Returns the variance of the logarithm of a normal density whose mean and variance are estimates.
 * @param {number} zSquared The square of the answer's distance from the mean, in standard deviations.
 * @param {number} cases How many they were estimated from.
 */
function normalVariance(zSquared, cases) {
  return zSquared / Math.max(cases, 1) + (zSquared - 1) ** 2 / (2 * Math.max(cases - 1, 1));
}

/**
 * Returns the variance of an answer's raw log-likelihood for each outcome, or null if its numbers were not counted.
 * @param {Term} term
 * @param {number} state
 * @param {Question} question
 * @param {CompiledPredictor} predictor
 */
function termVariances({ raw }, state, { counts, near, added = 0, cases }, predictor) {
  const table = near ?? counts;
  if (table) {
    return Array.from(raw, (_, outcome) => {
      const column = table.map((row) => row[outcome] + added);
      return dirichletVariance(column, state);
    });
  }
  if (!cases) return null;
  const { sd } = /** @type {NormalPredictor} */ (predictor);
  return Array.from(raw, (log, outcome) => normalVariance(-2 * (log + Math.log(sd[outcome])), cases[outcome]));
}

/**
 * Returns the two ends of the interval for the decision's chance, by the delta method on its log odds. Returns null
 * for a network, and where some of the numbers were not counted.
 * @param {{model: CompiledModel, questions: Question[], cases: number[] | null, priorsFrom: string,
 *   designEffects?: number[]}} data Where people have several rows, `designEffects` multiplies the variances: the
 *   first that of the priors, and the others those of the questions.
 * @param {Result} result
 * @param {() => Term[]} listTerms It is called only if they are needed, as they take work.
 * @param {number[]} priors They are uncertain too while they are the model's own counted ones.
 * @param {(question: number) => number[] | undefined} [ownVariances] Gives those of an answer that has no one state.
 */
export function chanceInterval(
  { model, questions, cases, priorsFrom, designEffects = [] },
  { logs, states, decision },
  listTerms,
  priors,
  ownVariances,
) {
  if (model.network || !cases) return null;
  const [ofPriors = 1, ...ofQuestions] = designEffects;
  const arePriorsCounted = priorsFrom === "counted" && priors === model.priors;
  const variances = cases.map((count) => (arePriorsCounted && count ? trigamma(count) * ofPriors : 0));
  for (const term of listTerms()) {
    const { question, weight } = term;
    const added =
      ownVariances?.(question) ??
      termVariances(term, states[question], questions[question], model.predictors[question]);
    if (!added) return null;
    // The weight is not squared: answers that overlap err together, so four copies are as uncertain as one.
    for (const outcome of added.keys()) variances[outcome] += added[outcome] * weight * (ofQuestions[question] ?? 1);
  }
  const joint = priors.map((prior, outcome) => logs[outcome] + Math.log(prior));
  const centre = logOdds(joint, decision);
  // A rival moves the log odds in proportion to its share among the rivals.
  const rest = logSum(joint, decision);
  const rivalVariances = joint.map((log, outcome) =>
    outcome !== decision && log > -Infinity ? Math.exp(2 * (log - rest)) * variances[outcome] : 0,
  );
  const reach = Z_95 * Math.sqrt(variances[decision] + sumOf(rivalVariances));
  return Number.isFinite(centre + reach) ? [logistic(centre - reach), logistic(centre + reach)] : null;
}
