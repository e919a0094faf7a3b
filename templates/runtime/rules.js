// The author's rules on which answers count, as in model/rules.py. They stand in front of any engine.
import { conditionTester } from "./conditions.js";
import { findBand, ratioInterval } from "./guidance.js";
import { stateReader } from "./scorers.js";
import { BLANK, UNREAD, nameFinder } from "./spelling.js";

/** Spreads this close are equal, so rounding never picks the answer that counts. */
const SAME_SPREAD = 1e-9;

/**
 * Returns the strength of one answer alone: the highest log-likelihood that it gives an outcome, less the lowest.
 * @param {Engine} engine
 * @param {unknown[]} answers
 * @param {number} question
 */
function findSpread(engine, answers, question) {
  const logs = new Float64Array(engine.model.outcomes.length);
  const alone = answers.map((answer, at) => (at === question ? answer : ""));
  engine.logLikelihood(alone, logs);
  const spread = Math.max(...logs) - Math.min(...logs);
  return Number.isNaN(spread) ? Infinity : spread;
}

/**
 * Returns a function that applies `when`, `evidence: false` and `count_once`, in that order.
 * @param {Engine} engine
 * @param {CompiledRules} rules
 * @returns {(answers: Answers) => Sifting}
 */
function answerFilter(engine, rules) {
  const allHold = conditionTester(engine);
  const stateOf = stateReader(engine);
  return (answers) => {
    const applying = engine.model.predictors.map((_, question) => answers[question] ?? "");
    const closed = [];
    for (const [question, conditions] of rules.when) {
      if (allHold(conditions, applying)) continue;
      closed.push(question);
      applying[question] = "";
    }
    const unmet = closed.filter((question) => stateOf(question, answers[question]) !== BLANK);

    const counted = [...applying];
    for (const question of rules.idle) counted[question] = "";
    /** @type {Map<number, number>} */
    const setAside = new Map();
    for (const questions of rules.countOnce) {
      const rivals = questions.filter((question) => stateOf(question, counted[question]) >= 0);
      if (rivals.length < 2) continue;
      const spreads = rivals.map((question) => findSpread(engine, counted, question));
      const enough = Math.max(...spreads) - SAME_SPREAD;
      const strongest = rivals[spreads.findIndex((spread) => spread >= enough)];
      for (const question of rivals) if (question !== strongest) setAside.set(question, strongest);
    }
    for (const question of setAside.keys()) counted[question] = "";
    return { applying, counted, closed, unmet, setAside };
  };
}

/**
 * Returns a function that takes the answers that do not count out of a network's evidence. It may name the outcome.
 * @param {CompiledModel} model
 * @param {(answers: Answers) => Sifting} sift
 * @returns {(pattern: Pattern) => Pattern}
 */
function evidenceFilter({ predictors }, sift) {
  const find = nameFinder(predictors.map(({ name }) => name));
  return (pattern) => {
    if (Array.isArray(pattern)) return sift(pattern).counted;
    const entries = Object.entries(pattern ?? {});
    const answers = new Array(predictors.length);
    for (const [name, answer] of entries) answers[find(name) ?? predictors.length] = answer;
    const { counted } = sift(answers);
    return Object.fromEntries(entries.map(([name, answer]) => [name, counted[find(name) ?? -1] ?? answer]));
  };
}

/**
 * Wraps a function that makes engines, so that its engines apply the model's rules to the answers first.
 * @param {(model: CompiledModel, kinds: Kinds) => Engine} makeEngine
 * @returns {(model: CompiledModel, kinds: Kinds) => RuledEngine}
 */
export function withRules(makeEngine) {
  return (model, kinds) => {
    const rules = /** @type {CompiledRules} */ (model.rules);
    const inner = makeEngine(model, kinds);
    const { marginals, likeliest, weighTerms } = inner;
    const sift = answerFilter(inner, rules);
    const filterEvidence = evidenceFilter(model, sift);
    const allMayHold = conditionTester(inner, true);
    const stateOf = stateReader(inner);
    const hasRatios = model.predictors.some(({ ratios }) => ratios);
    return {
      ...inner,
      sift,
      logLikelihood(answers, logs, states) {
        const { applying, counted, setAside } = sift(answers);
        inner.logLikelihood(counted, logs, states);
        if (!states) return;
        for (const question of [...rules.idle, ...setAside.keys()]) {
          states[question] = stateOf(question, applying[question]);
        }
      },
      contributions: (answers) => inner.contributions(sift(answers).counted),
      weighTerms: weighTerms && ((terms, answers) => weighTerms(terms, sift(answers).counted)),
      marginals: marginals && ((pattern, priors) => marginals(filterEvidence(pattern), priors)),
      likeliest: likeliest && ((pattern, priors) => likeliest(filterEvidence(pattern), priors)),
      guide(answers, result) {
        const { applying, counted, unmet } = sift(answers);
        const raised = rules.alerts.filter(({ when }) => allMayHold(when, applying));
        const ignored = model.predictors.filter((_, at) => result.states[at] === UNREAD || unmet.includes(at));
        return {
          ignored: ignored.map(({ name }) => name),
          ...(hasRatios && { interval: ratioInterval(model, result, counted) }),
          ...(rules.bands.length > 0 && { action: rules.bands[findBand(model, result)]?.say ?? null }),
          ...(rules.alerts.length > 0 && { alerts: [...new Set(raised.map(({ say }) => say))] }),
        };
      },
    };
  };
}
