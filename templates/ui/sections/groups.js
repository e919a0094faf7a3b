// Shows each group's total, and makes that of the focus the headline.
import { answeredQuestions, possibleOutcomes } from "../../runtime/analysis/possible.js";
import { TIE } from "../../runtime/decision.js";
import { groupTotals } from "../../runtime/groups.js";
import { logSum } from "../../runtime/sums.js";
import { setBar } from "../bars.js";
import { every, one, reorderRows, setAttributes, setText } from "../dom.js";
import { chanceText } from "../labels.js";
import { outcomeColumns } from "../paging.js";
import { chosenOutcomes } from "../verdict.js";

/** How many groups show until the reader asks for all. */
const SHOWN_GROUPS = 4;

/**
 * Returns each outcome's chance in the current view, or undefined. Costs are left out, as they give no chances.
 * @param {App} app
 */
function currentChances({ result, state }) {
  return result.views?.[state.view === "likelihood" ? "likelihood" : "posterior"];
}

/**
 * Returns each group's total, as a number and in words. There are none if every outcome is ruled out.
 * @param {App} app
 */
function listTotals(app) {
  const { model, result, state } = app;
  const chances = currentChances(app);
  if (!chances) return [];
  const possible = possibleOutcomes(result, state.priors, state.view).map(Number);
  const possibleInAll = possible.filter(Boolean).length;
  const possibleIn = groupTotals(model, possible);
  return groupTotals(model, chances).map((total, group) => {
    const isCertain = possibleIn[group] === possibleInAll;
    return { total, text: possibleIn[group] ? chanceText(app, total, isCertain) : app.say("result.ruled_out") };
  });
}

/**
 * Returns a warning if the likeliest outcome is not in the likeliest group, and otherwise "".
 * @param {App} app
 * @param {string[]} labels
 */
function dissentNote(app, labels) {
  const [leader] = chosenOutcomes(app);
  const own = app.model.groups?.findIndex(([, members]) => members.includes(leader)) ?? -1;
  if (own < 0) return "";
  const totals = listTotals(app);
  const most = Math.max(...totals.map(({ total }) => total));
  if (totals[own].total >= most - TIE) return "";
  const other = totals.findIndex(({ total }) => total === most);
  const outcome = app.data.outcomes[leader];
  return app.say("groups.dissent", { outcome, own: labels[own], other: labels[other], chance: totals[other].text });
}

/**
 * Returns a batch's columns: one for each outcome, and then one for each group's total.
 * @param {App} app
 * @param {string[]} labels Of the groups.
 * @returns {ResultColumns}
 */
function groupColumns(app, labels) {
  const byOutcome = outcomeColumns(app, true);
  return {
    ...byOutcome,
    labels: [...byOutcome.labels, ...labels.map((name) => app.say("groups.total", { name }))],
    evaluate(answers, state) {
      const result = byOutcome.evaluate(answers, state);
      const { figures } = result;
      return { ...result, figures: figures && [...figures, ...groupTotals(app.model, figures)] };
    },
  };
}

/**
 * Returns what the result and "why" need of the group that is the focus.
 * @param {App} app
 * @param {number} group
 * @param {string} label
 * @returns {FocusGroup}
 */
function describeFocus(app, group, label) {
  const { say, data, model, state } = app;
  const members = new Set(model.groups?.[group][1]);
  return {
    label,
    wordVerdict() {
      const hasAnswers = answeredQuestions(app.result).length > 0;
      if (!app.result.views || (!hasAnswers && data.priorsFrom === "assumed")) return undefined;
      const figure = listTotals(app)[group].text;
      if (state.view === "likelihood") {
        return { kicker: say("view.likelihood"), verdict: label, figure, sentence: say("result.without_priors") };
      }
      const leaders = chosenOutcomes(app).map((outcome) => data.outcomes[outcome]);
      const sentence = hasAnswers ? say("groups.leader", { names: app.list(leaders, 3) }) : "";
      return { kicker: say(hasAnswers ? "why.chance" : "why.start"), verdict: label, figure, sentence };
    },
    logOdds(logs) {
      const inside = logs.filter((_, outcome) => members.has(outcome));
      const outside = logs.filter((_, outcome) => !members.has(outcome));
      return logSum(inside) - logSum(outside);
    },
  };
}

/** @type {Section} */
export function groupsSection(box, app) {
  const { focusGroup } = app.model;
  const rows = every(box, "li");
  const labels = rows.map((row) => String(one(row, "span").textContent));
  const more = one(box, "button");
  let showsAll = false;

  function draw() {
    const totals = listTotals(app);
    box.hidden = !totals.length;
    const ranked = [...totals.keys()].sort((a, b) => totals[b].total - totals[a].total);
    const order = [...new Set([focusGroup ?? ranked[0], ...ranked])].slice(0, totals.length);
    order.forEach((group, rank) => {
      const row = rows[group];
      row.dataset.total = String(totals[group].total);
      row.hidden = !(showsAll || more.hidden || rank < SHOWN_GROUPS);
      row.classList.toggle("chosen", rank === 0);
      setText(one(row, "b"), totals[group].text);
      setBar(row, totals[group].total);
    });
    const rankedRows = order.map((group) => rows[group]);
    reorderRows(one(box, "ol"), rankedRows);
    setAttributes(more, { "aria-expanded": showsAll });
    setText(more, showsAll ? app.say("result.fewer") : app.say("groups.all", { n: rows.length }));
  }

  if (focusGroup !== undefined) app.focusGroup = describeFocus(app, focusGroup, labels[focusGroup]);
  app.batchColumns = groupColumns(app, labels);
  app.notes.push(() => dissentNote(app, labels));
  more.hidden = rows.length <= SHOWN_GROUPS + 1;
  more.onclick = () => {
    showsAll = !showsAll;
    draw();
  };
  return draw;
}
