// Draws the bands of what to do, and puts first the questions that could change the action.
import { couldLeaveBand } from "../../runtime/analysis/trials.js";
import { findBand } from "../../runtime/guidance.js";
import { evaluateCase } from "../../runtime/result.js";
import { BLANK } from "../../runtime/spelling.js";
import { indicesWhere, sumOf } from "../../runtime/sums.js";
import { every, maybe, one, piece, setAttributes, setText } from "../dom.js";
import { describeDoubt } from "../paging.js";
import { ruledEngine, rulesOf } from "../rules.js";
import { questionsNote } from "../verdict.js";

/** What is added to the gain of a question that could change the action. No gain in bits comes near it. */
const DECIDING_GAIN = 100;
/** Only so many questions are tried, which keeps a large model quick. */
const MOST_TRIED = 24;

/**
 * Returns the open questions that have an answer which would lead to another action, from the most telling down.
 * @param {App} app
 * @param {number[]} gains
 */
function findDecidingQuestions(app, gains) {
  const { model, engine, state, result, fields } = app;
  const band = findBand(model, result);
  const open = indicesWhere(result.states, (each) => each === BLANK).filter((question) => !fields[question]?.hidden);
  open.sort((a, b) => gains[b] - gains[a]);
  const choices = { ...state, answers: app.counted };
  return open.slice(0, MOST_TRIED).filter((question) => couldLeaveBand(engine, choices, question, band));
}

/**
 * Returns how far along the scale a chance lies, in percent. Each band has an equal part, however narrow it is.
 * @param {CompiledRules["bands"]} bands
 * @param {number} chance
 */
function placeOnScale(bands, chance) {
  const edges = [0, ...bands.map(({ below }) => below ?? 1)];
  const shares = bands.map((_, band) => (chance - edges[band]) / (edges[band + 1] - edges[band]) || 0);
  return (100 * sumOf(shares.map((share) => Math.min(Math.max(share, 0), 1)))) / bands.length;
}

/** @type {Feature} */
export function actionsFeature(app) {
  const { say, model } = app;
  const { bands } = rulesOf(app);
  const box = piece(app, "bands")();
  const advice = piece(app, "deciding")();
  const dock = maybe(app.root, ".dock");
  /** @type {number[]} */
  let deciding = [];

  /**
   * Returns the action for a row of a batch. A row that is no ground for a decision has none.
   * @param {string[]} answers
   */
  function findAction(answers) {
    const result = evaluateCase(app.engine, answers, app.state);
    return describeDoubt(app, answers, result) ? "" : (bands[findBand(model, result)]?.say ?? "");
  }

  one(app.root, "[data-notes]").before(box);
  maybe(app.root, "[data-section=next] .choices")?.after(advice);
  app.remarks.push({ header: say("rules.action"), describe: findAction });
  app.rankers.push((gains) => {
    deciding = findDecidingQuestions(app, gains);
    for (const question of deciding) gains[question] += DECIDING_GAIN;
  });

  return () => {
    const { result, counted } = app;
    box.hidden = !result.views;
    advice.hidden = !result.views;
    if (!result.views) return;
    const band = findBand(model, result);
    const chance = result.views.posterior[model.focus ?? 0];
    const { low, high } = ruledEngine(app).guide(counted, result).interval ?? { low: chance, high: chance };
    const start = placeOnScale(bands, low);
    const end = placeOnScale(bands, high);
    const isInDoubt = bands.some(({ below }) => below !== null && low < below && below < high);
    setText(one(box, "[data-action]"), bands[band]?.say ?? say("rules.no_action"));
    for (const part of every(box, "[data-band]")) part.classList.toggle("current", Number(part.dataset.band) === band);
    setAttributes(one(box, "circle"), { cx: `${placeOnScale(bands, chance)}%` });
    setAttributes(one(box, ".reach"), { x1: `${start}%`, x2: `${end}%` });
    one(box, "[data-doubt]").hidden = !isInDoubt;
    setText(advice, questionsNote(app, "rules.deciding", deciding.slice(0, 3)) || say("rules.settled"));
    const kicker = dock && maybe(dock, "small");
    if (kicker && bands[band]) setText(kicker, bands[band].say);
  };
}
