// Shows likelihood ratios as their source gives them, and the interval that follows from theirs.
import { evidenceTerms } from "../../runtime/evidence.js";
import { maybe, one, piece, setText } from "../dom.js";
import { chanceText } from "../labels.js";
import { startNomogram } from "../nomogram.js";
import { ruledEngine } from "../rules.js";
import { questionsNote } from "../verdict.js";

/**
 * Returns the ratio of a question's current answer, if it has one.
 * @param {App} app
 * @param {number} question
 */
function currentRatio({ model, result }, question) {
  return model.predictors[question]?.ratios?.[result.states[question]];
}

/**
 * Writes a ratio with the digits of its source. In the chart of the other outcome, it says whose it is.
 * @param {App} app
 * @param {Ratio} ratio
 * @param {number} outcome
 */
function describeRatio({ say, model, data }, { text, interval }, outcome) {
  if (!text) return say("ratios.none");
  const digits = interval ? `${text} (${interval})` : text;
  const n = digits.replaceAll(".", say("number.decimal"));
  const { focus = 0 } = model;
  return outcome === focus ? say("ratios.ratio", { n }) : say("ratios.ratio_for", { n, outcome: data.outcomes[focus] });
}

/**
 * Makes "why" show each answer's factors as its ratio and 1. The model's probabilities only stand in for those.
 * @param {Engine} engine
 */
function scaleToRatios({ model, scorers }) {
  scorers.forEach((scorer, question) => {
    if (!model.predictors[question].ratios) return;
    scorer.sharedLog ??= (answer) => {
      const logs = new Float64Array(2);
      scorer.add(answer, logs);
      return -logs[1 - (model.focus ?? 0)];
    };
  });
}

/**
 * Returns a sentence with the chance's interval, which also names the answers whose ratios have none.
 * @param {App} app
 * @param {Guidance["interval"]} interval
 */
function describeInterval(app, interval) {
  if (!interval || app.state.view === "likelihood") return "";
  const counting = evidenceTerms(app.engine, app.counted).map(({ question }) => question);
  const lacking = counting.filter((question) => {
    const ratio = currentRatio(app, question);
    return !ratio || (ratio.text && !ratio.interval);
  });
  const ends = { low: chanceText(app, interval.low), high: chanceText(app, interval.high) };
  const range = interval.low < interval.high ? app.say("ratios.interval", ends) : "";
  return `${range} ${questionsNote(app, "ratios.no_interval", lacking)}`.trim();
}

/** @type {Feature} */
export function ratiosFeature(app) {
  const sentence = piece(app, "ratio-interval")();
  const why = maybe(app.root, "[data-section=why]");
  const drawNomogram = why && startNomogram(why, app);

  one(app.root, "[data-interval]").before(sentence);
  app.preparers.push(() => scaleToRatios(app.engine));
  app.retellers.push((row, question, outcome) => {
    const ratio = currentRatio(app, question);
    if (ratio) setText(one(row, "small"), describeRatio(app, ratio, outcome));
  });

  return () => {
    const { interval } = ruledEngine(app).guide(app.counted, app.result);
    setText(sentence, describeInterval(app, interval));
    drawNomogram?.(interval);
  };
}
