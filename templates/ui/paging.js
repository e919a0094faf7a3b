// A table of cases, a page at a time. The results follow the reader's view, priors and costs.
import { shownView, viewFigures } from "../runtime/analysis/figures.js";
import { answeredQuestions } from "../runtime/analysis/possible.js";
import { decide } from "../runtime/decision.js";
import { evaluateCase } from "../runtime/result.js";
import { every, one, piece, setAttributes, setText } from "./dom.js";
import { downloadCsv } from "./download.js";
import { viewMeaning } from "./labels.js";
import { tableCells } from "./table.js";
import { resultTitles } from "./titles.js";

/**
 * Returns the smaller of two BigInts, which Math.min does not take.
 * @param {bigint} a
 * @param {bigint} b
 */
const smaller = (a, b) => (a < b ? a : b);

/**
 * Returns the first and last cells of a very wide row, as a browser takes minutes to lay out thousands of columns.
 * A reference table, whose first page is in the HTML, is never so wide.
 * @param {string[]} cells
 */
const abridge = (cells) => (cells.length > 550 ? [...cells.slice(0, 10), "…", ...cells.slice(-10)] : cells);

/**
 * Returns a column for each outcome.
 * @param {App} app
 * @param {boolean} [withholdsDoubtful] Whether to leave undecided a tie, and a case with no evidence or an unusual value.
 * @returns {ResultColumns}
 */
export function outcomeColumns(app, withholdsDoubtful) {
  const { data } = app;
  return {
    labels: data.outcomes,
    meaning: () => viewMeaning(app),
    evaluate(answers, state) {
      const result = evaluateCase(app.engine, answers, state);
      const figures = viewFigures(result, state, data.scored);
      const doubt = withholdsDoubtful && figures ? describeDoubt(app, answers, result) || describeTie(app, result) : "";
      return { figures, decision: doubt ? -1 : result.decision, doubt };
    },
  };
}

/**
 * Returns why a row should get no decision or action: it has an unusual value, or no evidence. Returns "" if it should.
 * @param {App} app
 * @param {string[]} answers
 * @param {Result} result Of those answers.
 */
export function describeDoubt({ say, model, doubtAnswers }, answers, result) {
  const hasEvidence = answeredQuestions(result).some((question) => !model.rules?.idle.includes(question));
  return hasEvidence ? (doubtAnswers?.(answers) ?? "") : say("batch.no_evidence");
}

/**
 * Names the outcomes that tie for the decision, or returns "" if one leads.
 * @param {App} app
 * @param {Result} result
 */
function describeTie({ say, list, data, model }, result) {
  const leaders = decide(result.views, model).map((outcome) => data.outcomes[outcome]);
  return leaders.length > 1 ? say("batch.tie", { names: list(leaders) }) : "";
}

/**
 * Returns the results of a row. An empty row, which has no answers at all, has none.
 * @param {ResultColumns} columns
 * @param {string[]} answers
 * @param {State} state
 * @returns {RowResult}
 */
function evaluateRow(columns, answers, state) {
  return answers.length ? columns.evaluate(answers, state) : { figures: null, decision: -1 };
}

/**
 * Writes a number of rows. A vast one is written as a power of ten.
 * @param {App} app
 * @param {bigint} total
 */
function formatTotal(app, total) {
  const digits = String(total);
  return digits.length > 24 ? `${app.number(+digits.slice(0, 3) / 100)}e${digits.length - 1}` : app.count(total);
}

/**
 * Yields the header and the rows of a download, from the row `start`.
 * @param {App} app
 * @param {Listing} listing
 * @param {ResultColumns} columns
 * @param {bigint} start
 */
function* rowsToSave(app, listing, columns, start) {
  const { say } = app;
  const { labels } = columns;
  const { format } = listing;
  const firstCell = format ? 1 : 0;
  const decimal = say("number.decimal");
  // A file holds the numbers of the moment it was asked for, whatever the reader changes meanwhile.
  const state = { ...app.state };
  const decides = app.model.outcomes.length > 0;
  yield [...listing.headers.slice(firstCell), ...resultTitles(app, labels, shownView(state))];
  const end = smaller(start + (listing.mostSaved ?? listing.count), listing.count);
  for (let index = start; index < end; index++) {
    const { cells, answers } = listing.row(index);
    const { figures, decision, doubt } = evaluateRow(columns, answers, state);
    const texts = labels.map((_, at) =>
      figures ? app.fixed(figures[at], 6).replace(decimal, format?.decimal || decimal) : "",
    );
    if (decides) texts.push(labels[decision] ?? doubt ?? "");
    yield [...cells.slice(firstCell), ...texts];
  }
}

/**
 * Starts the table and the pager in a box. `show` then gives it its cases, and `follow` redraws it if need be.
 * @param {HTMLElement} box
 * @param {App} app
 * @param {object} options
 * @param {string} options.suffix Of the downloaded file's name.
 * @param {number} [options.rowsPerPage]
 * @param {boolean} [options.withholdsDoubtful] Whether a row may be left undecided. A column then says so, even in a narrow table.
 */
export function pagedResults(box, app, { suffix, rowsPerPage = 50, withholdsDoubtful }) {
  const { say, count, state } = app;
  const byOutcome = outcomeColumns(app, withholdsDoubtful);
  let columns = byOutcome;
  const scroller = one(box, ".scroll");
  /** About as many as can be seen at once. */
  const mostColumns = matchMedia("(max-width: 560px)").matches ? 3 : 5;
  const body = one(box, "tbody");
  const field = one(box, ".pager input");
  const download = one(box, "[data-download]");
  const [previous, next] = every(box, "[data-step]");
  const newCell = tableCells(app);
  const newBold = piece(app, "decision");
  const size = BigInt(rowsPerPage);
  /** It has no rows until some are shown. */
  let listing = /** @type {Listing} */ ({ count: 0n, headers: /** @type {string[]} */ ([]) });
  let first = 0n;
  let drawnState = { ...state };
  let drawnEngine = app.engine;
  const savesPart = () => listing.count > (listing.mostSaved ?? listing.count);

  /** Tells whether a column names the decision. In a wide table, the figure in bold may be out of sight. */
  function namesDecision() {
    const isWide = listing.headers.length + columns.labels.length > mostColumns;
    return app.model.outcomes.length > 0 && (withholdsDoubtful || isWide);
  }

  /**
   * Writes a case over a row, which is much quicker than making a new one.
   * @param {HTMLTableRowElement} row
   * @param {bigint} index
   */
  function fillRow(row, index) {
    const { cells: allCells, answers } = listing.row(index);
    const { figures, decision, doubt } = evaluateRow(columns, answers, state);
    const cells = abridge(allCells);
    const results = columns.labels.map((_, at) => (figures ? app.fixed(figures[at]) : "–"));
    const texts = [...cells, ...results];
    if (!row.cells.length) row.append(...cells.map(newCell.label), ...results.map(newCell.figure));
    if (namesDecision()) texts.push(decision < 0 ? doubt || "–" : `${columns.labels[decision]} · ${results[decision]}`);
    if (row.cells.length < texts.length) row.append(newCell.label());
    const boldAt = decision < 0 ? -1 : cells.length + decision;
    let cell = /** @type {Element} */ (row.firstChild);
    texts.forEach((text, at) => {
      const content = cell.firstChild;
      if (at === boldAt) cell.replaceChildren(newBold(text));
      else if (!(content instanceof Text)) cell.replaceChildren(text);
      else if (content.data !== text) content.data = text;
      cell = /** @type {Element} */ (cell.nextSibling);
    });
  }

  /** Updates the page number, the buttons and the captions under the table. */
  function drawPager() {
    const end = smaller(first + size, listing.count);
    const range = { first: count(smaller(first + 1n, end)), last: count(end), total: formatTotal(app, listing.count) };
    drawnState = { ...state };
    drawnEngine = app.engine;
    field.value = String(first / size + 1n);
    one(box, "[data-pages]").hidden = listing.count <= size;
    setAttributes(previous, { "aria-disabled": !first });
    setAttributes(next, { "aria-disabled": end === listing.count });
    setText(one(box, "[data-rows]"), say("paging.rows", range));
    setText(one(box, "[data-meaning]"), columns.meaning());
    setText(
      download,
      savesPart() ? say("paging.download_part", { n: count(listing.mostSaved ?? 0) }) : say("paging.download"),
    );
    box.dispatchEvent(new Event("paged"));
  }

  function draw() {
    const length = smaller(size, listing.count - first);
    while (body.rows.length > length) body.deleteRow(-1);
    for (let at = 0; at < length; at++) fillRow(body.rows[at] ?? body.insertRow(), first + BigInt(at));
    drawPager();
  }

  /**
   * Shows a page. A page out of range gives the nearest one.
   * @param {bigint} page Counted from 0.
   */
  function turnTo(page) {
    const wanted = smaller(page, (listing.count - 1n) / size);
    first = wanted < 0n ? 0n : wanted * size;
    draw();
    scroller.scrollTop = 0;
  }

  previous.onclick = () => turnTo(first / size - 1n);
  next.onclick = () => turnTo(first / size + 1n);
  field.onchange = () => turnTo(/^\s*\d+\s*$/.test(field.value) ? BigInt(field.value) - 1n : first / size);
  download.onclick = async () => {
    setText(download, say("batch.working"));
    const separator = listing.format?.separator || (say("number.decimal") === "," ? ";" : ",");
    const rows = rowsToSave(app, listing, columns, savesPart() ? first : 0n);
    await downloadCsv(`${app.data.name}-${suffix}.${separator === "\t" ? "tsv" : "csv"}`, separator, rows);
    drawPager();
  };

  /**
   * Shows the first page of some cases.
   * @param {Listing} cases
   */
  function show(cases) {
    if (cases.headers.length !== listing.headers.length) body.replaceChildren();
    listing = cases;
    columns = cases.columns ?? byOutcome;
    const decisions = namesDecision() ? [say("page.decision")] : [];
    one(box, "thead").replaceChildren(newCell.header(abridge(cases.headers), columns.labels, decisions));
    setAttributes(scroller, { "data-pinned": cases.pinned ?? 0, "data-decides": namesDecision() });
    turnTo(0n);
  }

  return {
    show,

    /**
     * Takes over cases whose first page is already in the HTML.
     * @param {Listing} cases
     */
    adopt(cases) {
      listing = cases;
      if (namesDecision()) show(cases);
      else drawPager();
    },

    follow() {
      const hasSameWeights = drawnState.priors === state.priors && drawnState.costs === state.costs;
      if (!hasSameWeights || drawnState.view !== state.view || drawnEngine !== app.engine) draw();
    },

    /**
     * Returns the answers of a row on the page in view.
     * @param {number} position
     */
    answersAt: (position) => listing.row(first + BigInt(position)).answers,
  };
}
