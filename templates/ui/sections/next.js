// Offers the open question that is expected to tell the most, and lets the reader take answers back.
import { expectedGains } from "../../runtime/analysis/gain.js";
import { BLANK } from "../../runtime/spelling.js";
import { every, maybe, one, piece, setAttributes, setRows, setText } from "../dom.js";
import { showField } from "../fields.js";
import { attributeLabel, describeAnswer } from "../labels.js";

/** A question that would tell fewer bits than this is not worth asking. */
const LEAST_GAIN = 0.001;
/** For so many milliseconds after a tap the buttons take no other, which would land on the next question. */
const PAUSE = 450;

/**
 * Returns what each question is expected to tell. An open one that cannot be ranked, such as a text, comes last.
 * @param {App} app
 */
function questionGains({ engine, data, state, counted, result, gainMethods }) {
  const gains = expectedGains(engine, data.questions, { ...state, answers: counted }, result, gainMethods);
  return gains.map((gain, question) => {
    const isRanked = ["discrete", "choices", "normal"].includes(data.questions[question].family);
    return isRanked || result.states[question] !== BLANK ? gain : LEAST_GAIN;
  });
}

/** @type {Section} */
export function nextSection(box, app) {
  const { say, data } = app;
  const prompt = one(box, "p");
  const newChoice = piece(app, "next-choice");
  const newSkip = piece(app, "next-skip");
  const newChip = piece(app, "next-chip");
  const help = piece(app, "next-help")();
  const given = piece(app, "next-given")();
  const undo = one(given, "button");
  /** @type {HTMLElement[]} By question. Each is made when it is first needed. */
  const chips = [];
  /** @type {Set<number>} */
  const skipped = new Set();
  /** @type {number[]} The questions that were answered or skipped, from the latest back. */
  let past = [];
  let offered = NaN;

  /**
   * Gives a button its action, and returns it.
   * @param {HTMLElement} button
   * @param {() => void} act
   */
  function withAction(button, act) {
    button.onclick = () => {
      // The button is about to go, and the focus must not go with it.
      prompt.focus({ preventScroll: true });
      box.classList.add("paused");
      setTimeout(() => box.classList.remove("paused"), PAUSE);
      act();
    };
    return button;
  }

  /** @param {HTMLElement} field */
  function goToField(field) {
    showField(field);
    one(field, "[type=search], :checked[name], [name]:not([type=radio])").focus();
  }

  /**
   * Returns a button for each of a few plain choices, or else one that goes to the form.
   * @param {number} question
   */
  function answerButtons(question) {
    const field = app.getField(question);
    const controls = app.offerAnswers?.(question, withAction, () => goToField(field));
    if (controls) return controls;
    const radios = every(field, 'input[type=radio]:not([value=""])');
    const hasPictures = maybe(field, ".choice > :nth-child(2)");
    if (!radios.length || radios.length > 8 || hasPictures) {
      return [withAction(newChoice(say("next.go")), () => goToField(field))];
    }
    return radios.map(({ value }, attribute) => {
      return withAction(newChoice(attributeLabel(app, question, attribute)), () => app.answer(question, value));
    });
  }

  /**
   * Clears a question's answer, and lets it be offered again if it was skipped.
   * @param {number} question
   */
  function takeBack(question) {
    skipped.delete(question);
    app.answer(question, "");
  }

  /** Shows a button for each question that was answered or skipped, with which to take it back. */
  function drawPast() {
    const { answers } = app.state;
    const earlier = new Set(past);
    const others = [...answers.keys()].filter((question) => !earlier.has(question));
    past = [...others, ...past].filter((question) => answers[question] || skipped.has(question));
    const pastChips = past.map((question) => {
      const { label } = data.questions[question];
      const answer = answers[question] ? describeAnswer(app, question) : `${label}: ${say("form.unknown")}`;
      chips[question] ??= withAction(newChip(), () => takeBack(question));
      const chip = chips[question];
      setText(chip, answer);
      setAttributes(chip, { "aria-label": say("next.remove", { answer }) });
      return chip;
    });
    undo.hidden = !past.length;
    setRows(given, [undo, ...pastChips]);
  }

  /** Offers the question with the highest gain, or says that none is worth asking. */
  function draw() {
    const ranked = questionGains(app);
    for (const rerank of app.rankers) rerank(ranked);
    const allGains = ranked.map((gain, question) => (app.fields[question]?.hidden ? 0 : gain));
    const gains = allGains.map((gain, question) => (skipped.has(question) ? 0 : gain));
    const most = Math.max(...gains);
    // A rare focus leaves few bits to gain, even for a question that could multiply its chance.
    const focusChance = app.result.views?.posterior[app.model.focus ?? -1] || 1;
    const least = Math.min(LEAST_GAIN, focusChance / 10);
    const best = most >= least ? gains.indexOf(most) : -1;
    const ending = say(Math.max(...allGains) >= least ? "next.skipped" : "next.done");
    setText(prompt, data.questions[best]?.label ?? (app.result.views ? ending : say("result.none")));
    drawPast();
    if (best === offered) return;
    offered = best;
    const skip = withAction(newSkip(), () => {
      skipped.add(best);
      draw();
    });
    one(box, ".choices").replaceChildren(...(best < 0 ? [] : [...answerButtons(best), skip]));
    setText(help, maybe(app.root, `#q${best}-help`)?.textContent ?? "");
  }

  prompt.after(help);
  box.append(given);
  withAction(undo, () => takeBack(past[0]));
  one(app.root, "[data-clear]").addEventListener("click", () => {
    skipped.clear();
    draw();
  });
  return draw;
}
