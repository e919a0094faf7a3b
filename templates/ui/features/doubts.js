// Lets the reader tick several attributes of a question, and say how sure they are.
// The answer is a text such as "red | orange | brown: 0.2", so it goes wherever any answer does.
import { tickedStates } from "../../runtime/analysis/traits.js";
import { indicesWhere, sumOf } from "../../runtime/sums.js";
import { pictureCopier } from "../copies.js";
import { every, maybe, one, piece, setAttributes, setText } from "../dom.js";
import { showField, startFields } from "../fields.js";
import { attributeLabel } from "../labels.js";
import { writeUncertain } from "../uncertain.js";

/** A question with more attributes than this gets no tick boxes. */
const MOST_TICKS = 60;

/**
 * Returns each attribute's weight in a question's answer, with the greatest as 1. Returns null unless it is uncertain.
 * @param {App} app
 * @param {number} question
 */
function currentWeights({ engine, state }, question) {
  const { locate, stateWeights } = engine.scorers[question];
  if (!stateWeights || locate?.(state.answers[question]) !== stateWeights.length) return null;
  const most = Math.max(...stateWeights);
  return Array.from(stateWeights, (weight) => weight / most);
}

/**
 * Returns the weight that all unticked attributes share, or NaN if theirs differ.
 * @param {number[] | null} weights
 */
function untickedWeight(weights) {
  const [doubt = 0, ...others] = weights?.filter((weight) => weight < 1) ?? [];
  return others.every((weight) => weight === doubt) ? doubt : NaN;
}

/**
 * Describes an uncertain answer, as in "red or orange (fairly sure)". Other weights are given as percentages.
 * @param {App} app
 * @param {number} question
 * @param {Map<number, string>} levels The words for each doubt.
 */
function describeDoubt(app, question, levels) {
  const weights = currentWeights(app, question);
  if (!weights) return "";
  const or = ` ${app.say("doubts.or")} `;
  /** @param {number} state */
  const labelOf = (state) => attributeLabel(app, question, state);
  const doubt = untickedWeight(weights);
  if (levels.has(doubt)) {
    const ticked = indicesWhere(weights, (weight) => weight === 1).map(labelOf);
    return doubt ? `${ticked.join(or)} (${levels.get(doubt)})` : ticked.join(or);
  }
  const total = sumOf(weights);
  const parts = indicesWhere(weights, Boolean).map(
    (state) => `${labelOf(state)} ${app.percent(weights[state] / total)}`,
  );
  return parts.join(or);
}

/**
 * Makes a question's tick boxes and its list of how sure the reader is. Returns them, and their redraw.
 * @param {App} app
 * @param {number} question
 * @param {(index: number, target: HTMLElement) => void} copyPicture
 */
function startTicks(app, question, copyPicture) {
  const attributes = app.model.predictors[question].attributes ?? [];
  const panel = piece(app, "doubts")();
  const newTick = piece(app, "doubts-tick");
  const sureness = one(panel, "select");
  const ticks = attributes.map((_, state) => {
    const tick = newTick();
    copyPicture(state, tick);
    tick.append(attributeLabel(app, question, state));
    return tick;
  });
  const boxes = ticks.map((tick) => one(tick, "input"));
  one(panel, ".ticks").append(...ticks);
  setAttributes(panel, { "aria-labelledby": `q${question}-label` });
  /** @type {string | null} The answer that the controls show. With every box ticked, the answer itself tells nothing. */
  let shown = null;

  panel.oninput = () => {
    const doubt = Number(sureness.value);
    const ticked = attributes.filter((_, state) => boxes[state].checked);
    const others = attributes.filter((_, state) => !boxes[state].checked);
    const doubted = doubt && ticked.length ? others.map((name) => [name, doubt]) : [];
    shown = writeUncertain([...ticked.map((name) => [name]), ...doubted]);
    app.answer(question, shown);
  };

  function draw() {
    const answer = app.state.answers[question];
    if (answer !== shown) {
      const ticked = tickedStates(app.engine.scorers[question], answer);
      for (const [state, box] of boxes.entries()) box.checked = ticked.includes(state);
      sureness.value = String(untickedWeight(currentWeights(app, question)));
      shown = answer;
    }
    ticks.forEach((tick, state) => tick.classList.toggle("chosen", boxes[state].checked));
    // A link may hold weights that the list has no words for.
    setText(one(panel, "[data-weights]"), sureness.value ? "" : (app.doubts?.describe(question) ?? ""));
  }
  return { panel, draw };
}

/**
 * Gives a question the button that swaps its usual control for tick boxes. Returns its redraw, and a way to open them.
 * @param {App} app
 * @param {HTMLElement} field
 * @param {number} question
 */
function startDoubt(app, field, question) {
  const control = one(field, ".control");
  const copyPicture = pictureCopier(app, every(field, ".choice:not(.unknown)"));
  const toggle = one(field, ".prompt").appendChild(piece(app, "doubts-toggle")());
  setAttributes(toggle, { "aria-describedby": `q${question}-label` });
  /** @type {ReturnType<typeof startTicks> | null} They are made when they are opened. */
  let ticks = null;

  /**
   * Shows the tick boxes in place of the usual control, or the other way round.
   * @param {boolean} isOpen
   */
  function setOpen(isOpen) {
    if (isOpen === Boolean(ticks)) return;
    ticks?.panel.remove();
    ticks = isOpen ? startTicks(app, question, copyPicture) : null;
    if (ticks) control.after(ticks.panel);
    ticks?.draw();
    control.hidden = isOpen;
    setText(toggle, app.say(isOpen ? "doubts.close" : "doubts.open"));
  }

  toggle.onclick = () => {
    setOpen(!ticks);
    if (ticks) return;
    const ticked = tickedStates(app.engine.scorers[question], app.state.answers[question]);
    const attributes = app.model.predictors[question].attributes ?? [];
    app.answer(question, ticked.length === 1 ? attributes[ticked[0]] : "");
  };
  return {
    open() {
      setOpen(true);
      showField(field);
      one(field, ".doubts input").focus();
    },
    draw() {
      if (currentWeights(app, question)) {
        setOpen(true);
        // The form has written the answer out, which the tick boxes now show.
        setText(one(field, ".problem"), "");
      }
      ticks?.draw();
    },
  };
}

/**
 * Offers tick boxes for each question with a few attributes.
 * @type {Feature}
 */
export function doubtsFeature(app) {
  const options = every(piece(app, "doubts")(), "option");
  const levels = new Map(options.map(({ value, text }) => [Number(value), text]));
  /** @type {ReturnType<typeof startDoubt>[]} By question, with gaps. */
  const doubts = [];
  const drawFields = startFields(app, (field, question) => {
    const { attributes = [] } = app.model.predictors[question];
    // A bar in a name would read as the bar between two names.
    const canTick = attributes.length > 1 && attributes.length <= MOST_TICKS && !attributes.join().includes("|");
    if (canTick && maybe(field, "[type=radio], select[name]")) doubts[question] = startDoubt(app, field, question);
    return doubts[question]?.draw;
  });
  app.doubts = {
    describe: (question) => describeDoubt(app, question, levels),
    findOpener: (question) => doubts[question]?.open,
  };
  return drawFields;
}
