const STEPS = 40; // Past so many answers, the weakest share one step.

// The log odds of an outcome against all the others.
/** @param {number[]} logs @param {number} outcome */
const logOdds = (logs, outcome) => logs[outcome] - logSum(logs.filter((_, o) => o !== outcome));

sections.why = (box, app) => {
  const { say, data, model, state } = app;
  const [picker, list, details] = ["select", ".steps", "details"].map((selector) => one(box, selector));

  // A number from its logarithm, which may be past what a float holds.
  /** @param {number} log */
  function fromLog(log, digits = 4) {
    if (Math.abs(log) < 11 || !Number.isFinite(log)) return app.number(Math.exp(log), digits);
    const power = Math.floor(log / Math.LN10);
    return `${app.number(Math.exp(log - power * Math.LN10), digits)}e${power}`;
  }

  // Each answer that counts, with what it adds to each outcome's logarithm.
  function evidence() {
    const added = app.engine.contributions(state.answers);
    const steps = app.answered().map((p) => ({
      p,
      label: `${data.questions[p].label}: ${app.answerText(p)}`,
      logs: Array.from(added[p] ?? [], (log) => log / model.temperature),
    }));
    if (steps.length <= STEPS) return steps;
    const strengths = new Map(steps.map((step) => [step, Math.max(...step.logs) - Math.min(...step.logs)]));
    const weak = new Set([...steps].sort((a, b) => Number(strengths.get(b)) - Number(strengths.get(a))).slice(STEPS - 1));
    const logs = state.priors.map((_, o) => sumOf([...weak].map((step) => step.logs[o])));
    return [...steps.filter((step) => !weak.has(step)), { p: -1, label: say("why.others", { n: weak.size }), logs }];
  }

  /** @param {number} p @param {number} outcome */
  function casesBehind(p, outcome) {
    const { counts, cases } = data.questions[p] ?? {};
    const range = counts && app.labelOf(p, app.result.used[p]); // A typed number is counted with its whole range.
    const counted = range && !app.answerText(p).includes(range.slice(0, 59)) ? `${range}: ` : "";
    if (counts) return counted + say("why.cases", { n: app.count(counts[app.result.used[p]][outcome]), total: app.count(sumOf(counts.map((row) => row[outcome]))) });
    return cases ? say("why.measured", { n: app.count(cases[outcome]) }) : "";
  }

  /** @param {number} change */
  function effect(change) {
    if (Number.isNaN(change)) return "";
    if (!Number.isFinite(change)) return say(change > 0 ? "why.settles" : "result.ruled_out");
    const size = Math.abs(change);
    const n = size > Math.log(1e6) ? `>${app.count(1e6)}` : app.count(+Math.exp(size).toPrecision(size < 0.2 ? 3 : 2));
    return say(size < 0.01 ? "why.level" : change > 0 ? "why.up" : "why.down", { n });
  }

  // A waterfall on the scale of log odds, where equal evidence makes equal bars. The line marks even odds.
  /** @param {ReturnType<typeof evidence>} steps @param {number} outcome */
  function drawChart(steps, outcome) {
    let logs = state.priors.map(Math.log);
    const odds = [logOdds(logs, outcome), ...steps.map((step) => logOdds((logs = logs.map((log, o) => log + step.logs[o])), outcome))];
    const finite = odds.filter(Number.isFinite);
    const [low, high] = [Math.min(-1, ...finite) - 0.3, Math.max(1, ...finite) + 0.3];
    /** @param {number} value */
    const place = (value) => Math.min(Math.max((value - low) / (high - low), 0), 1) * 100;
    /** @param {string} label @param {string[]} details @param {number} from @param {number} to */
    function row(label, details, from, to) {
      const [start, end, middle] = [place(from), place(to), `${place(0)}%`];
      const bar = { x: `${Math.min(start, end)}%`, y: "27%", width: `${Math.abs(end - start)}%`, height: "46%", rx: 2, class: to > from ? "for" : "against" };
      const shapes = [make("line", { x1: middle, x2: middle, y2: "100%" }), make("rect", bar), make("circle", { cx: `${end}%`, cy: "50%", r: 4 })];
      const text = make("span", {}, label, make("small", {}, details.filter(Boolean).join(" · ")));
      return make("li", {}, text, make("svg", { "aria-hidden": true }, ...shapes), make("b", {}, app.percent(1 / (1 + Math.exp(-to)), !Number.isFinite(to))));
    }
    const last = odds[steps.length];
    list.replaceChildren(
      row(say("why.start"), [], odds[0], odds[0]),
      ...steps.map(({ p, label }, at) => row(label, [effect(odds[at + 1] - odds[at]), casesBehind(p, outcome)], odds[at], odds[at + 1])),
      row(say("why.end"), [], last, last),
    );
    one(list, "svg").append(make("text", { x: `${place(0)}%`, dx: 4, y: 4 }, app.percent(0.5, true)));
  }

  /** @param {ReturnType<typeof evidence>} steps @param {number} outcome @param {Record<View, number[]>} views */
  function drawArithmetic(steps, outcome, { posterior, adjusted }) {
    const likeliest = [...posterior.keys()].sort((a, b) => posterior[b] - posterior[a]).slice(0, 6);
    const shown = [...new Set([outcome, ...likeliest])].sort((a, b) => a - b);
    const products = state.priors.map((prior, o) => Math.log(prior) + sumOf(steps.map(({ logs }) => logs[o])));
    /** @param {string} label @param {(o: number) => string} figure */
    const row = (label, figure) => make("tr", {}, make("th", { scope: "row" }, label), ...shown.map((o) => make("td", {}, figure(o))));
    const costed = [row(`× ${say("assumptions.cost")}`, (o) => app.number(state.costs[o])), row(say("why.weighted"), (o) => app.fixed(adjusted[o]))];
    one(details, "thead").replaceChildren(headerRow([say("page.outcome")], shown.map((o) => data.outcomes[o])));
    one(details, "tbody").replaceChildren(
      row(say("assumptions.prior"), (o) => app.number(state.priors[o])),
      ...steps.map(({ label, logs }) => row(`× ${label}`, (o) => fromLog(logs[o]))),
      row(`= ${say("why.product")}`, (o) => fromLog(products[o])),
      row(say("why.chance"), (o) => app.fixed(posterior[o])),
      ...(app.costsDiffer() ? costed : []),
    );
    setText(one(details, "[data-sum]"), say("why.sum", { n: products.length, sum: fromLog(logSum(products)) }));
  }

  function draw() {
    const { views, decision } = app.result;
    const steps = views ? evidence() : [];
    const outcome = picker.value ? +picker.value : decision;
    shortcut.hidden = picker.hidden = list.hidden = details.hidden = !steps.length;
    setText(one(box, "[data-lede]"), steps.length ? say("why.lede", { outcome: data.outcomes[outcome] }) : say(views ? "why.empty" : "result.none"));
    if (!views || !steps.length) return;
    drawChart(steps, outcome);
    if (details.open) drawArithmetic(steps, outcome, views);
  }

  // After a long form the chart is far from the result, so the result has a way to it.
  const shortcut = make("button", { type: "button", class: "plain" }, `${say("why.title")} ›`);
  shortcut.onclick = () => (box.scrollIntoView({ block: "nearest" }), picker.focus({ preventScroll: true }));
  if (data.questions.length > 8) one(app.root, "[data-interval]").after(shortcut);
  picker.onchange = details.ontoggle = draw;
  return draw;
};
