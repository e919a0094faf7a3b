// Under each text box, marks the reader's words by how they pull, and charts the strongest.
import { findRulingWords, spreadPulls, strongestPulls, wordPull } from "../../runtime/analysis/pulls.js";
import { BLANK } from "../../runtime/spelling.js";
import { indicesWhere } from "../../runtime/sums.js";
import { every, maybe, one, piece, setAttributes, setText } from "../dom.js";

/** @import {TextPiece} from "../../runtime/analysis/pulls.js" */

/** So many characters of a text are shown marked. All of it counts. */
const MOST_ECHOED = 3000;
const MOST_CHARTED = 6;

/**
 * Returns the start of a text that is shown with its words marked. It ends at a space if it can.
 * @param {string} text
 */
function echoedStart(text) {
  if (text.length <= MOST_ECHOED) return text;
  return text.slice(0, text.lastIndexOf(" ", MOST_ECHOED) + 1 || MOST_ECHOED);
}

/**
 * Returns a function that marks a piece of text by its pull.
 * @param {App} app
 * @returns {(piece: TextPiece) => Node | string}
 */
function wordMarker(app) {
  const newStrange = piece(app, "unknown-word");
  const newMark = piece(app, "pulling-word");
  return ({ text, token, pull }) => {
    if (!token) return text;
    if (pull === undefined) return newStrange(text);
    const size = Math.abs(pull);
    if (!(size > 0.35)) return text;
    const mark = newMark(text);
    mark.classList.add(pull > 0 ? "for" : "against");
    if (size > 1) mark.classList.add(size > 2 ? "strong" : "fair");
    return mark;
  };
}

/**
 * Says what a pull does to the odds.
 * @param {App} app
 * @param {number} pull
 */
function describePull({ say, count }, pull) {
  if (!Number.isFinite(pull)) return say(pull > 0 ? "words.only" : "words.never");
  const n = count(+Math.exp(Math.abs(pull)).toPrecision(2));
  return say(pull > 0 ? "words.up" : "words.down", { n });
}

/**
 * Returns a function that makes the chart's rows, from each word's pull and all of the text's words.
 * @param {App} app
 * @param {string[]} vocabulary
 * @returns {(pulls: Map<number, number>, words: number[]) => HTMLElement[]}
 */
function pullChart(app, vocabulary) {
  const newRow = piece(app, "pull");
  return (pulls, words) => {
    const strongest = strongestPulls(pulls, MOST_CHARTED);
    const reach = Math.max(2, ...strongest.map(({ size }) => size).filter(Number.isFinite));
    return strongest.map(({ word, pull, size }) => {
      const row = newRow();
      const times = words.filter((each) => each === word).length;
      const length = Math.min(size / reach, 1) * 50;
      setText(one(row, "bdi"), vocabulary[word]);
      if (times > 1) setText(one(row, "span > small"), ` (${app.count(times)})`);
      else one(row, "span > small").remove();
      setAttributes(one(row, "rect"), {
        x: `${pull > 0 ? 50 : 50 - length}%`,
        width: `${length}%`,
        class: pull > 0 ? "for" : "against",
      });
      setText(one(row, "svg + small"), describePull(app, pull));
      return row;
    });
  };
}

/**
 * Starts the marks of one text, and returns their redraw.
 * @param {HTMLElement} box
 * @param {App} app
 */
function startPulls(box, app) {
  const { say, state, data } = app;
  const question = Number(box.dataset.question);
  const predictor = /** @type {TextPredictor} */ (app.model.predictors[question]);
  const scorer = /** @type {TextScorer} */ (app.engine.scorers[question]);
  const markWord = wordMarker(app);
  const chartRows = pullChart(app, predictor.vocabulary);
  let drawnCase = "";
  let drawnEcho = "";

  /**
   * Names the words that rule out every outcome, and returns their pulls.
   * @param {number[]} words
   */
  function drawConflict(words) {
    const weights = state.priors.map((prior, outcome) => prior * state.costs[outcome]);
    const culprits = findRulingWords(scorer, words, indicesWhere(weights, Boolean));
    const reasons = culprits.map(({ word, ruledOut }) => {
      const outcomes = app.list([...ruledOut].map((outcome) => data.outcomes[outcome]));
      return say("words.rules_out", { word: predictor.vocabulary[word], outcomes });
    });
    if (reasons.length) setText(one(box, ".note"), [say("words.conflict"), ...reasons].join(" "));
    return new Map(culprits.map(({ word }) => [word, -Infinity]));
  }

  /**
   * Shows the start of the text with each word marked by its pull.
   * @param {string} text
   * @param {Map<number, number>} pulls
   * @param {number} decision
   * @param {number} scale
   */
  function drawEcho(text, pulls, decision, scale) {
    const start = echoedStart(text);
    if (decision < 0 || drawnEcho !== `${decision} ${scale} ${start}`) {
      one(box, ".echo").replaceChildren(...spreadPulls(start, predictor, scorer, pulls).map(markWord));
    }
    drawnEcho = `${decision} ${scale} ${start}`;
    one(box, ".key .strange").hidden = !maybe(box, ".echo .strange");
    setText(one(box, "[data-cut]"), text.length > MOST_ECHOED ? say("words.cut") : "");
  }

  /**
   * Shows the chart of the strongest words, or hides it if there are none.
   * @param {HTMLElement[]} rows
   * @param {string} outcome
   */
  function drawChart(rows, outcome) {
    one(box, "ol").replaceChildren(...rows);
    one(box, "ol").hidden = !rows.length;
    one(box, "[data-scale]").hidden = !rows.length;
    setText(one(box, "[data-for]"), rows.length ? say("words.for", { outcome }) : "");
    setText(one(box, "[data-against]"), rows.length ? say("words.against") : "");
  }

  return () => {
    const text = state.answers[question];
    const { decision, states } = app.result;
    if (drawnCase === `${decision} ${text}`) return;
    drawnCase = `${decision} ${text}`;
    box.hidden = states[question] === BLANK;
    if (box.hidden) return;
    const words = scorer.knownWords(text);
    const distinct = [...new Set(words)];
    setText(one(box, ".note"), "");
    const scale = scorer.scale(words);
    const pulls =
      decision < 0
        ? drawConflict(distinct)
        : new Map(distinct.map((word) => [word, wordPull(scorer, word, decision, scale)]));
    drawEcho(text, pulls, decision, scale);
    drawChart(decision < 0 ? [] : chartRows(pulls, words), data.outcomes[decision]);
  };
}

/** @type {Section} */
export function pullsSection(_, app) {
  for (const box of every(app.root, ".pulls")) app.redraws.push(startPulls(box, app));
}
