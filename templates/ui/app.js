/**
 * What `Page.data` in render/page.py writes.
 * @typedef {object} PageData
 * @property {string} name
 * @property {string} language
 * @property {CompiledModel} model
 * @property {string[]} outcomes Their labels.
 * @property {{label: string, family: string, labels?: string[], counts?: number[][], added?: number, cases?: number[]}[]} questions
 * @property {"stated" | "counted" | "assumed"} priorsFrom
 * @property {number[] | null} cases How many were counted for each outcome.
 * @property {boolean} scored
 * @property {{answers: string[][], outcomes: number[], weights: number[] | null} | null} published
 * @property {Record<string, string>} words
 */

/**
 * All that the reader has chosen. A change replaces an array and never edits it, so `!==` tells what has changed.
 * @typedef {{answers: string[], priors: number[], costs: number[], view: View}} State
 * @typedef {"likelihood" | "posterior" | "adjusted"} View
 * @typedef {ReturnType<typeof calculator>} App
 */

// Each section's script adds itself here. It is called once with its element, and may return a function that
// redraws it after every change.
/** @type {Record<string, (box: HTMLElement, app: App) => (() => void) | void>} */
const sections = {};

/** @param {HTMLElement} root The element of class `app`, in a document or a shadow root.
 * @param {PageData} data @param {(model: CompiledModel) => Engine} engineOf */
function calculator(root, data, engineOf) {
  const { model, questions } = data;
  const engine = engineOf(model);
  const words = wording(data.words);
  /** @type {State} */
  const state = { answers: questions.map(() => ""), priors: model.priors, costs: model.costs, view: "adjusted" };
  /** @type {(() => void)[]} */
  const redraws = [];
  /** @type {(p: number) => string[] | undefined} */
  const attributesOf = (p) => /** @type {any} */ (model.predictors[p]).attributes;

  // Fisher's scores are shown as they are, unless this view weighs them unequally.
  const showsScores = ({ priors, costs, view } = state) =>
    data.scored && (view === "likelihood" || priors.every((prior, o) => prior === priors[0] && (view === "posterior" || costs[o] === costs[0])));

  // One case, with the reader's priors and costs. `views` is null where every outcome is ruled out, and so is
  // `shown`, the figures to show.
  /** @param {string[]} answers */
  function evaluate(answers, chosen = state) {
    const { priors, costs, view } = chosen;
    const logs = new Float64Array(model.outcomes.length);
    const used = new Int32Array(questions.length);
    engine.weigh(answers, logs, used);
    /** @param {number[]} weights */
    const weighted = (weights) => normalised(logs, weights.map(Math.log), model.temperature);
    const adjusted = weighted(priors.map((prior, o) => prior * costs[o]));
    const views = /** @type {Record<View, number[]> | null} */ (
      adjusted && { likelihood: weighted(priors.map(() => 1)), posterior: weighted(priors), adjusted }
    );
    const shown = views && (showsScores(chosen) ? Array.from(logs, Math.exp) : views[view]);
    return { logs, used, views, shown, decision: adjusted ? decide(adjusted, model) : -1 };
  }

  const app = {
    ...words,
    root,
    data,
    model,
    engine,
    state,
    redraws,
    evaluate,
    attributesOf,
    result: evaluate(state.answers),
    // For each question, whether its number is far from those that the model knows.
    unusual: questions.map(() => false),
    /** @param {number} p @param {number} attribute */
    labelOf: (p, attribute) => (questions[p].labels ?? attributesOf(p) ?? [])[attribute],
    // The current answer to a question, as the reader would name it.
    /** @param {number} p @returns {string} */
    answerText(p) {
      const { unit } = /** @type {{unit?: string}} */ (model.predictors[p]); // Only a number has one, if only "".
      const typed = state.answers[p].trim();
      const text = (unit === undefined && app.labelOf(p, app.result.used[p])) || (typed.includes(unit ?? "") ? typed : `${typed} ${unit}`);
      return text.length > 60 ? `${text.slice(0, 59)}…` : text;
    },
    // The questions whose answers count.
    /** @returns {number[]} */
    answered: () => questions.flatMap((_, p) => (app.result.used[p] >= 0 ? [p] : [])),
    // As few of the answers as are still not `possible` together.
    /** @param {(answers: string[]) => unknown} possible @returns {number[]} */
    conflicting(possible) {
      const answers = [...state.answers];
      return app.answered().filter((p) => {
        answers[p] = "";
        if (!possible(answers)) return false;
        answers[p] = state.answers[p];
        return true;
      });
    },
    costsDiffer: () => state.costs.some((cost) => cost !== state.costs[0]),
    // Whether the figures of the current view may be shown as chances.
    /** @returns {boolean} */
    showsChances: () => !data.scored && !(state.view === "adjusted" && app.costsDiffer()),
    /** @returns {string} */
    viewMeaning() {
      const meanings = { likelihood: "view.likelihood_help", posterior: "view.posterior_help", adjusted: app.costsDiffer() ? "view.adjusted_help" : "view.equal_costs" };
      return words.say(showsScores() ? "view.scores" : data.scored ? "view.score_shares" : meanings[state.view]);
    },
    /** @param {Partial<State>} changes */
    set(changes) {
      Object.assign(state, changes);
      app.result = evaluate(state.answers);
      for (const redraw of redraws) redraw();
    },
    /** @param {number} p @param {string} answer */
    answer(p, answer) {
      app.set({ answers: state.answers.map((old, at) => (at === p ? answer : old)) });
    },
    /** @param {string} text */
    announce: (text) => setText(one(root, "[data-announce]"), text),
  };
  return app;
}

// Brings the sections under `root` to life. The caller draws them first, with `set`.
/** @param {HTMLElement} root @param {PageData} data @param {(model: CompiledModel) => Engine} engineOf */
function startCalculator(root, data, engineOf) {
  const app = calculator(root, data, engineOf);
  root.classList.add("ready");
  for (const name in sections) {
    const box = one(root, `[data-section="${name}"]`);
    const redraw = box && sections[name](box, app);
    if (redraw) app.redraws.push(redraw);
  }
  for (const button of every(root, "[data-view]")) {
    button.onclick = () => app.set({ view: button.dataset.view });
    app.redraws.push(() => button.setAttribute("aria-pressed", button.dataset.view === app.state.view));
  }
  return app;
}
