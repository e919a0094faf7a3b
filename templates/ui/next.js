// The mutual information of an answer and the outcome, in bits. Each row of `table` is P(attribute | outcome).
/** @param {number[][]} table @param {number[]} outcomes @param {number[]} chances */
function discreteGain(table, outcomes, chances) {
  let gain = 0;
  for (const row of table) {
    let overall = 0;
    for (const o of outcomes) overall += chances[o] * row[o];
    for (const o of outcomes) if (row[o] > 0) gain += chances[o] * row[o] * Math.log2(row[o] / overall);
  }
  return gain;
}

// The same for normal curves, summed over points of each one. A logarithmic scale leaves it unchanged.
/** @param {NormalPredictor} predictor @param {number[]} outcomes @param {number[]} chances */
function normalGain({ mean, sd }, outcomes, chances) {
  let gain = 0;
  for (const o of outcomes) {
    for (let z = -3; z <= 3; z += 0.5) {
      let overall = 0;
      for (const other of outcomes) overall += (chances[other] * Math.exp(-0.5 * ((mean[o] + z * sd[o] - mean[other]) / sd[other]) ** 2)) / sd[other];
      const height = Math.exp(-0.5 * z * z);
      gain += chances[o] * height * 0.1997 * Math.log2(height / sd[o] / overall); // The 13 heights sum to 1 / 0.1997.
    }
  }
  return gain;
}

// How much each open question is expected to tell.
/** @param {App} app @param {number[]} posterior */
function expectedGains({ data, model, engine, state, result }, posterior) {
  // Only the likeliest outcomes are weighed, which keeps large models quick.
  const contenders = model.predictors.length > 200 ? 8 : 24;
  const outcomes = [...posterior.keys()].filter((o) => posterior[o] > 1e-6).sort((a, b) => posterior[b] - posterior[a]).slice(0, contenders);
  const total = sumOf(outcomes.map((o) => posterior[o]));
  const chances = posterior.map((chance) => chance / total);
  // In a network the answers so far change what each outcome predicts, so its tables are inferred afresh.
  /** @type {(Marginals | null | undefined)[]} */
  const inferred = [];
  if (engine.marginals) {
    const evidence = Object.fromEntries(model.predictors.map(({ name }, p) => [name, state.answers[p]]));
    for (const o of outcomes) inferred[o] = engine.marginals({ ...evidence, [String(model.outcome)]: model.outcomes[o] }, state.priors);
  }
  return model.predictors.map((/** @type {any} */ predictor, p) => {
    if (result.used[p] !== BLANK) return 0;
    const { family } = data.questions[p];
    if (family !== "discrete") return family === "normal" ? normalGain(predictor, outcomes, chances) : 0;
    const given = inferred.map((marginals) => Object.values(marginals?.[predictor.name] ?? {}));
    const table = engine.marginals ? predictor.attributes.map((/** @type {any} */ _, /** @type {number} */ a) => given.map((shares) => shares[a])) : predictor.probabilities;
    return discreteGain(table, outcomes, chances);
  });
}

sections.next = (box, app) => {
  const { say, data } = app;
  const [prompt, choices] = [one(box, "p"), one(box, ".choices")];
  const fields = every(app.root, ".question");
  const skipped = new Set();
  let offered = NaN;

  /** @param {string} text @param {() => void} act */
  function button(text, act, kind = "") {
    const element = make("button", { type: "button", class: kind }, text);
    element.onclick = () => {
      prompt.focus({ preventScroll: true }); // The button is about to go.
      act();
    };
    return element;
  }

  /** @param {number} p */
  function buttonsFor(p) {
    const radios = every(fields[p], '[type="radio"]:not([value=""])');
    const quick = radios.length && radios.length <= 8 && !one(fields[p], ".choice > :nth-child(2)");
    const visit = () => {
      fields[p].scrollIntoView({ block: "center" });
      one(fields[p], '[type="search"], :checked[name], [name]:not([type="radio"])').focus();
    };
    const answers = quick ? radios.map(({ value }, a) => button(app.labelOf(p, a), () => app.answer(p, value))) : [button(say("next.go"), visit)];
    return [...answers, button(say("next.skip"), () => (skipped.add(p), draw()), "plain")];
  }

  function draw() {
    const posterior = app.result.views?.posterior;
    const gains = posterior ? expectedGains(app, posterior).map((gain, p) => (skipped.has(p) ? 0 : gain)) : [];
    const most = Math.max(...gains);
    const best = most > 0.001 ? gains.indexOf(most) : -1;
    if (best === offered) return;
    offered = best;
    setText(prompt, best < 0 ? say("next.done") : data.questions[best].label);
    choices.replaceChildren(...(best < 0 ? [] : buttonsFor(best)));
  }

  one(app.root, "[data-clear]").addEventListener("click", () => (skipped.clear(), draw()));
  return draw;
};
