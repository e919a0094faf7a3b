// Puts the result into words.
import { areEqual } from "../runtime/analysis/figures.js";
import { chanceInterval } from "../runtime/analysis/interval.js";
import { answeredQuestions, findConflict, possibleOutcomes } from "../runtime/analysis/possible.js";
import { decide, findLeaders } from "../runtime/decision.js";
import { evidenceTerms } from "../runtime/evidence.js";
import { evaluateCase } from "../runtime/result.js";
import { UNREAD } from "../runtime/spelling.js";
import { indicesWhere } from "../runtime/sums.js";
import { roundHalfUp } from "../runtime/wording.js";
import { maybe } from "./dom.js";
import { chanceText, describeAnswer, oneIn } from "./labels.js";

/** @typedef {{kicker: string, verdict: string, figure?: string, sentence: string, interval?: string}} Verdict */

/**
 * Tells whether the priors are only a default, which neither author nor reader chose.
 * @param {App} app
 */
function arePriorsAssumed({ data, state, model }) {
  return data.priorsFrom === "assumed" && state.priors === model.priors && !data.scored;
}

/**
 * Tells whether a chance may be stated as a number of cases. The priors must have been chosen, and the model card must
 * not have found the chances wrong.
 * @param {App} app
 */
export function hasFrequencies(app) {
  return app.data.chancesHold && !arePriorsAssumed(app);
}

/**
 * Returns the outcome that leads the current view, and any that tie with it. There are none before the first answer.
 * @param {App} app
 */
export function chosenOutcomes({ result, model, state }) {
  return result.views && answeredQuestions(result).length ? findLeaders(result.views[state.view], model) : [];
}

/**
 * Returns the outcomes that the headline is about: the focus, or else those that lead.
 * @param {App} app
 */
export function headlineOutcomes(app) {
  const { focus } = app.model;
  return focus === undefined || app.data.scored ? chosenOutcomes(app) : [focus];
}

/**
 * Returns a note on the decision that unequal costs give, where it is not the likeliest outcome or not the headline.
 * Otherwise returns "".
 * @param {App} app
 */
function costsNote(app) {
  const { say, data, model, state, result } = app;
  if (!result.views || data.scored || areEqual(state.costs) || !answeredQuestions(result).length) return "";
  const decided = decide(result.views, model);
  const likeliest = findLeaders(result.views.posterior, model);
  const labels = decided.map((outcome) => data.outcomes[outcome]);
  if (likeliest.some((outcome) => decided.includes(outcome))) {
    return model.focus === undefined ? "" : `${say("result.costed")}: ${app.list(labels)}`;
  }
  const chance = chanceText(app, result.views.posterior[likeliest[0]]);
  return say("result.overruled", { likeliest: data.outcomes[likeliest[0]], chance, outcome: labels[0] });
}

/**
 * Returns a note that names some questions, or "" if there are none.
 * @param {App} app
 * @param {string} key Of a text with the blank `names`.
 * @param {number[]} questions
 */
export function questionsNote({ say, list, data }, key, questions) {
  return questions.length ? say(key, { names: list(questions.map((question) => data.questions[question].label)) }) : "";
}

/**
 * Returns the cautions to show beside the result.
 * @param {App} app
 */
export function resultNotes(app) {
  const { say, model, state, result } = app;
  const unread = indicesWhere(result.states, (each) => each === UNREAD);
  // A control beside the result shows the priors itself.
  const arePriorsUnseen = state.priors !== model.priors && !maybe(app.root, "[data-section=prior]");
  const notes = [
    costsNote(app),
    questionsNote(app, "result.ignored", unread),
    ...app.notes.map((note) => note()),
    arePriorsAssumed(app) ? say("result.assumed") : "",
    arePriorsUnseen || state.costs !== model.costs ? say("result.edited") : "",
  ];
  return notes.filter(Boolean);
}

/**
 * Says why every outcome is ruled out: by some of the answers, or else by weights of 0.
 * @param {App} app
 */
function explainImpossible(app) {
  const { engine, state, result } = app;
  /** @param {Result} result */
  const fitsAny = ({ logs }) => logs.some((log) => log > -Infinity);
  const conflict = fitsAny(result)
    ? []
    : findConflict(app.counted, answeredQuestions(result), (fewer) => fitsAny(evaluateCase(engine, fewer, state)));
  const answers = conflict.map((question) => describeAnswer(app, question));
  return answers.length ? app.say("result.conflict", { answers: app.list(answers, 12) }) : app.say("result.no_weight");
}

/**
 * States a chance as a number of cases in 1,000, or a rare one as 1 case in many.
 * @param {App} app
 * @param {number} chance
 * @param {string} outcome
 */
function frequencySentence({ say, count }, chance, outcome) {
  const { cases, isRarer } = oneIn(chance);
  const isRare = chance < 0.001;
  const n = isRare ? 1 : Math.min(roundHalfUp(chance * 1000), 999);
  const values = { total: count(isRare ? cases : 1000), n, outcome };
  if (chance > 0.999) return say("result.nearly_all", values);
  return say(isRarer ? "result.nearly_none" : "result.frequency", values);
}

/**
 * Returns a sentence with the 95% interval of an outcome's chance, or "" if it has none.
 * @param {App} app
 * @param {number} outcome
 */
function intervalSentence(app, outcome) {
  const listTerms = () => evidenceTerms(app.engine, app.counted);
  const result = { ...app.result, decision: outcome };
  const ends = chanceInterval(app.data, result, listTerms, app.state.priors, app.ticks?.variances) ?? [];
  const [low, high] = ends.map((end) => chanceText(app, end));
  return low === high || !app.data.chancesHold ? "" : app.say("result.interval", { low, high });
}

/**
 * Returns the verdict that gives one outcome's chance, or in the view of the answers alone, its share of that.
 * @param {App} app
 * @param {number} outcome
 * @param {Views} views
 * @param {string} kicker
 * @returns {Verdict}
 */
function chanceVerdict(app, outcome, views, kicker) {
  const { say, data, state, result } = app;
  const verdict = data.outcomes[outcome];
  const possible = possibleOutcomes(result, state.priors, state.view);
  const isCertain = possible.filter(Boolean).length === 1;
  if (!possible[outcome]) return { kicker, verdict, figure: say("result.ruled_out"), sentence: "" };
  if (state.view === "likelihood") {
    const figure = chanceText(app, views.likelihood[outcome], isCertain);
    return { kicker: say("view.likelihood"), verdict, figure, sentence: say("result.without_priors") };
  }
  const chance = views.posterior[outcome];
  const frequency = hasFrequencies(app) ? frequencySentence(app, chance, verdict) : "";
  return {
    kicker,
    verdict,
    figure: chanceText(app, chance, isCertain),
    sentence: isCertain ? say("result.only") : frequency,
    interval: intervalSentence(app, outcome),
  };
}

/**
 * Returns the texts of the result's heading.
 * @param {App} app
 * @returns {Verdict}
 */
export function wordVerdict(app) {
  const { say, data, model, state } = app;
  const { views, logs } = app.result;
  if (!views) {
    return { kicker: say("result.impossible"), verdict: say("result.none"), sentence: explainImpossible(app) };
  }
  const headline = headlineOutcomes(app);
  const [outcome] = headline;
  const labels = headline.map((each) => data.outcomes[each]);
  const hasAnswers = answeredQuestions(app.result).length > 0;
  if (!hasAnswers && (!headline.length || arePriorsAssumed(app))) {
    return { kicker: say("result.empty"), verdict: say("result.begin"), sentence: say("result.start") };
  }
  if (headline.length > 1) {
    const isByCosts = state.view === "adjusted" && !areEqual(headline.map((each) => state.costs[each]));
    const sentence = say(isByCosts ? "result.tied_by_costs" : "result.tied", { outcome: labels[0] });
    return { kicker: say("result.tie"), verdict: app.list(labels, 3), sentence };
  }
  if (data.scored) {
    const figure = app.fixed(Math.exp(logs[outcome]), 3);
    return { kicker: say("result.top_score"), verdict: labels[0], figure, sentence: say("result.score") };
  }
  if (outcome === model.focus) return chanceVerdict(app, outcome, views, say(hasAnswers ? "why.chance" : "why.start"));
  const isLikeliest = findLeaders(views.posterior, model).includes(outcome);
  return chanceVerdict(app, outcome, views, say(isLikeliest ? "result.likeliest" : "result.costed"));
}
