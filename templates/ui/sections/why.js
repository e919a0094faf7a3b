// Shows how each answer moved an outcome's odds, as a chart and as arithmetic.
import { areEqual } from "../../runtime/analysis/figures.js";
import { runningLogs, splitWeakTerms, sumTerms } from "../../runtime/analysis/steps.js";
import { evidenceTerms } from "../../runtime/evidence.js";
import { logOdds, logSum, logistic, sumOf } from "../../runtime/sums.js";
import { one, piece, setAttributes, setRows, setText } from "../dom.js";
import { answerText, attributeLabel, chanceText, describeAnswer } from "../labels.js";
import { tableCells } from "../table.js";
import { headlineOutcomes } from "../verdict.js";

/** Past so many answers, the weakest share one step. */
const MOST_STEPS = 40;

/** A move in log odds that is smaller than this has no direction to show. */
const LEAST_MOVE = 0.01;

/** @typedef {{question: number, label: string, logs: ArrayLike<number>, term?: Term}} Step The shared step has no term or question. */

/**
 * Returns the answers' terms with the part that all outcomes share put back, so that a density is a true one.
 * @param {App} app
 */
function wholeTerms({ engine, counted }) {
  return evidenceTerms(engine, counted).map((term) => {
    const shared = engine.scorers[term.question].sharedLog?.(counted[term.question]) ?? 0;
    return shared ? { ...term, logs: term.logs.map((log) => log + shared * term.weight) } : term;
  });
}

/**
 * Returns a step for each answer that counts.
 * @param {App} app
 * @returns {Step[]}
 */
function listSteps(app) {
  const { strong, weak } = splitWeakTerms(wholeTerms(app), MOST_STEPS);
  /** @type {Step[]} */
  const steps = strong.map((term) => ({ ...term, label: describeAnswer(app, term.question), term }));
  if (weak.length) steps.push({ question: -1, label: app.say("why.others", { n: weak.length }), logs: sumTerms(weak) });
  return steps;
}

/**
 * Returns each outcome's weight before any answer. The view of the answers alone has no priors.
 * @param {App} app
 */
function startingWeights({ state: { priors, view } }) {
  return view === "likelihood" ? priors.map(() => 1) : priors;
}

/**
 * Writes a number from its logarithm, which may be past what a float holds.
 * @param {App} app
 * @param {number} log
 */
function formatExp({ number }, log) {
  if (Math.abs(log) < 11 || !Number.isFinite(log)) return number(Math.exp(log));
  const power = Math.floor(log / Math.LN10);
  return `${number(Math.exp(log - power * Math.LN10))}e${power}`;
}

/**
 * Says how many of an outcome's cases stand behind an answer.
 * @param {App} app
 * @param {number} question
 * @param {number} outcome
 */
function describeCases(app, question, outcome) {
  const { say, count } = app;
  const { counts, cases } = app.data.questions[question] ?? {};
  if (!counts) return cases ? say("why.measured", { n: count(cases[outcome]) }) : "";
  const state = app.result.states[question];
  if (!counts[state]) return ""; // The answer is uncertain.
  const total = sumOf(counts.map((row) => row[outcome]));
  const text = say("why.cases", { n: count(counts[state][outcome]), total: count(total) });
  // A typed number is counted with its whole range, which is then named.
  const range = attributeLabel(app, question, state);
  return answerText(app, question).includes(range.slice(0, 59)) ? text : `${range}: ${text}`;
}

/**
 * Says what a change in log odds does to the odds.
 * @param {App} app
 * @param {number} change
 */
function describeChange({ say, count }, change) {
  if (Number.isNaN(change)) return "";
  if (!Number.isFinite(change)) return say(change > 0 ? "why.settles" : "result.ruled_out");
  const size = Math.abs(change);
  const factor = Math.exp(size);
  const n = factor > 1e6 ? `>${count(1e6)}` : count(+factor.toPrecision(size < 0.2 ? 3 : 2));
  if (size < LEAST_MOVE) return say("why.level", { n });
  return say(change > 0 ? "why.up" : "why.down", { n });
}

/**
 * Returns a function that draws a waterfall on the scale of log odds, where equal evidence makes equal bars.
 * @param {HTMLElement} list
 * @param {App} app
 * @returns {(steps: Step[], outcome: number, group?: FocusGroup) => void} A group is drawn in the outcome's place.
 */
function waterfallDrawer(list, app) {
  const newRow = piece(app, "why-step");
  const firstRow = newRow();
  const lastRow = newRow();
  /** @type {Record<number, HTMLElement>} Each question keeps its row, which spares the layout. */
  const stepRows = {};
  const evenOdds = one(piece(app, "why-even-odds")(), "text");
  setText(evenOdds, app.percent(0.5, true));
  one(firstRow, "svg").append(evenOdds);

  return (steps, outcome, group) => {
    const odds = runningLogs(startingWeights(app), steps).map((logs) => group?.logOdds(logs) ?? logOdds(logs, outcome));
    const finite = odds.filter(Number.isFinite);
    const low = Math.min(-1, ...finite) - 0.3;
    const high = Math.max(1, ...finite) + 0.3;
    /**
     * Returns how far across the chart some log odds lie, in percent.
     * @param {number} value
     */
    const place = (value) => Math.min(Math.max((value - low) / (high - low), 0), 1) * 100;
    const even = `${place(0)}%`;

    /**
     * Draws one step as a bar from one log odds to another, with its label and its details.
     * @param {HTMLElement} row
     * @param {string} label
     * @param {number} from
     * @param {number} to
     * @param {string[]} details
     */
    function drawRow(row, label, from, to, details = []) {
      const start = place(from);
      const end = place(to);
      setText(one(row, "span").childNodes[0], label);
      setText(one(row, "small"), details.filter(Boolean).join(" · "));
      setText(one(row, "b"), chanceText(app, logistic(to), !Number.isFinite(to)));
      setAttributes(one(row, "line"), { x1: even, x2: even });
      setAttributes(one(row, "rect"), { x: `${Math.min(start, end)}%`, width: `${Math.abs(end - start)}%` });
      setAttributes(one(row, "svg svg"), { x: `${end}%` });
      if (Math.abs(to - from) >= LEAST_MOVE) row.className = to > from ? "for" : "against";
      else row.removeAttribute("class");
    }

    const rows = steps.map(({ question, label, term }, at) => {
      const cases = group ? "" : describeCases(app, question, outcome);
      const details = [describeChange(app, odds[at + 1] - odds[at]), cases];
      stepRows[question] ??= newRow();
      const row = stepRows[question];
      drawRow(row, label, odds[at], odds[at + 1], [...details, (term && app.weighing?.describe(term)) ?? ""]);
      for (const retell of app.retellers) retell(row, question, outcome);
      return row;
    });
    const last = odds[steps.length];
    drawRow(firstRow, app.say("why.start"), odds[0], odds[0]);
    drawRow(lastRow, app.say("why.end"), last, last);
    setAttributes(evenOdds, { x: even });
    setRows(list, [firstRow, ...rows, lastRow]);
  };
}

/**
 * Returns a function that writes out the multiplication, for one outcome and the six likeliest.
 * @param {HTMLElement} details
 * @param {App} app
 * @returns {(steps: Step[], outcome: number, views: Views) => void}
 */
function arithmeticDrawer(details, app) {
  const { say, number, fixed, state } = app;
  const newCell = tableCells(app);
  const newLabel = piece(app, "why-label");
  return (steps, subject, { likelihood, posterior, adjusted }) => {
    const hasPriors = state.view !== "likelihood";
    const chances = hasPriors ? posterior : likelihood;
    const likeliest = [...chances.keys()].sort((a, b) => chances[b] - chances[a]);
    const outcomes = [...new Set([subject, ...likeliest.slice(0, 6)])].sort((a, b) => a - b);
    const products = runningLogs(startingWeights(app), steps)[steps.length];
    /** @param {number} log */
    const fromLog = (log) => formatExp(app, log);

    /**
     * Returns a table row with a label and a value for each outcome that is shown.
     * @param {string} label
     * @param {ArrayLike<number>} values
     * @param {(value: number) => string} format
     */
    function figureRow(label, values, format) {
      return newCell.row([newLabel(label), ...outcomes.map((outcome) => newCell.figure(format(values[outcome])))]);
    }

    const factors = steps.flatMap((step) => (step.term && app.weighing?.listFactors(step.label, step.term)) ?? step);
    const rows = [
      figureRow(say(hasPriors ? "assumptions.prior" : "why.start"), startingWeights(app), number),
      ...factors.map(({ label, logs }) => figureRow(`× ${label}`, logs, fromLog)),
      figureRow(`= ${say("why.product")}`, products, fromLog),
      figureRow(say("why.chance"), chances, fixed),
    ];
    if (hasPriors && !areEqual(state.costs)) {
      rows.push(figureRow(`× ${say("assumptions.cost")}`, state.costs, number));
      rows.push(figureRow(say("why.weighted"), adjusted, fixed));
    }
    const labels = outcomes.map((outcome) => app.data.outcomes[outcome]);
    one(details, "thead").replaceChildren(newCell.header([say("page.outcome")], labels));
    one(details, "tbody").replaceChildren(...rows);
    setText(one(details, "[data-sum]"), say("why.sum", { n: products.length, sum: fromLog(logSum(products)) }));
  };
}

/** @type {Section} */
export function whySection(box, app) {
  const { say, data } = app;
  const picker = one(box, "select");
  const list = one(box, ".steps");
  const details = one(box, "details");
  const drawChart = waterfallDrawer(list, app);
  const drawArithmetic = arithmeticDrawer(details, app);

  const lede = one(box, "[data-lede]");
  const key = piece(app, "why-key")();
  lede.after(key);

  function draw() {
    const { views, decision } = app.result;
    const steps = views ? listSteps(app) : [];
    if (!app.state.answers.some(Boolean)) picker.value = "";
    for (const element of [picker, key, list, details]) element.hidden = !steps.length;
    if (!views || !steps.length) {
      setText(lede, say(views ? "why.empty" : "result.none"));
      return;
    }
    const outcome = picker.value ? +picker.value : (headlineOutcomes(app)[0] ?? decision);
    const group = picker.value ? undefined : app.focusGroup;
    setText(lede, say("why.lede", { outcome: group?.label ?? data.outcomes[outcome] }));
    drawChart(steps, outcome, group);
    if (details.open) drawArithmetic(steps, outcome, views);
  }

  picker.onchange = draw;
  details.ontoggle = draw;
  return draw;
}
