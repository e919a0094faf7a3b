// The table of every combination of attributes.
import { BLANK } from "../../runtime/spelling.js";
import { indicesWhere } from "../../runtime/sums.js";
import { combinationAt, countCombinations } from "../../runtime/tables/combinations.js";
import { maybe, one } from "../dom.js";
import { attributeLabel } from "../labels.js";
import { pagedResults } from "../paging.js";

/**
 * Returns the listing of the patterns.
 * @param {App} app
 * @param {number[]} asked The question of each column.
 * @param {number[]} held For each column, its only attribute, or BLANK for all of them.
 * @returns {Listing}
 */
function listPatterns(app, asked, held) {
  const { questions, outcomes } = app.data;
  const { remarks } = app;
  const attributes = asked.map((question) => app.model.predictors[question].attributes ?? []);
  const sizes = attributes.map((names, at) => (held[at] < 0 ? names.length : 1));
  return {
    count: countCombinations(sizes),
    headers: [...asked.map((question) => questions[question].label), ...remarks.map(({ header }) => header)],
    mostSaved: asked.length + outcomes.length > 20 ? 10000n : 100000n,
    row(index) {
      const states = combinationAt(index, sizes).map((state, at) => (held[at] < 0 ? state : held[at]));
      const answers = questions.map(() => "");
      for (const [at, question] of asked.entries()) answers[question] = attributes[at][states[at]];
      const labels = asked.map((question, at) => attributeLabel(app, question, states[at]));
      return { cells: [...labels, ...remarks.map(({ describe }) => describe(answers))], answers };
    },
  };
}

/**
 * Lets a click or Enter choose a row. The rows are one stop for the Tab key, and the arrows move among them.
 * @param {HTMLTableSectionElement} body
 * @param {(row: HTMLTableRowElement) => void} choose
 */
function chooseRows(body, choose) {
  body.onclick = ({ target }) => {
    const row = /** @type {Element} */ (target).closest("tr");
    const isSelectingText = String(getSelection()) !== "";
    if (row && !isSelectingText) choose(row);
  };
  body.onkeydown = (event) => {
    const row = /** @type {HTMLTableRowElement} */ (event.target);
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const next = step && body.rows[row.sectionRowIndex + step];
    if (next) {
      next.tabIndex = 0;
      next.focus();
      row.tabIndex = -1;
    } else if (event.key === "Enter") {
      choose(row);
    } else {
      return;
    }
    event.preventDefault();
  };
}

/** @type {Section} */
export function referenceSection(box, app) {
  const body = one(box, "tbody");
  const filter = one(box, "input[type=checkbox]");
  const asked = indicesWhere(app.data.questions, ({ family, unasked }) => family === "discrete" && !unasked);
  const rowsPerPage = Number(one(box, "table").dataset.size) || 1;
  const pages = pagedResults(box, app, { suffix: "reference", rowsPerPage });
  const unmarkRow = () => maybe(body, "[aria-current]")?.removeAttribute("aria-current");
  let drawnHeld = asked.map(() => BLANK);
  let isFirstDraw = true;

  chooseRows(body, (row) => {
    unmarkRow();
    row.setAttribute("aria-current", "true");
    app.set({ answers: pages.answersAt(row.sectionRowIndex) });
    one(app.root, "[data-section=result]").focus({ preventScroll: true });
    one(app.root, ".answering").scrollIntoView();
  });
  box.addEventListener("paged", () => {
    unmarkRow();
    if (!maybe(body, '[tabindex="0"]')) body.rows[0]?.setAttribute("tabindex", "0");
  });

  function draw() {
    const held = asked.map((question) => {
      const state = app.result.states[question];
      // An answer that is blank, unread or uncertain has no one attribute.
      return filter.checked && app.model.predictors[question].attributes?.[state] !== undefined ? state : BLANK;
    });
    // The printed rows have no remarks, which the features add after this section has started.
    const lacksRemarks = isFirstDraw && app.remarks.length;
    if (String(held) === String(drawnHeld) && !lacksRemarks) pages.follow();
    else pages.show(listPatterns(app, asked, held));
    drawnHeld = held;
    isFirstDraw = false;
  }

  pages.adopt(listPatterns(app, asked, drawnHeld));
  filter.onchange = draw;
  return draw;
}
