// Gives the results of pasted rows, or of a file.
import { UNREAD } from "../../runtime/spelling.js";
import { batchReader } from "../../runtime/tables/batch.js";
import { detectLayout } from "../../runtime/tables/layout.js";
import { one, piece, setText } from "../dom.js";
import { describeFault } from "../faults.js";
import { matchingControls } from "../matching.js";
import { openFile } from "../opening.js";
import { pagedResults } from "../paging.js";
import { runInSlices } from "../slices.js";
import { findOldResults } from "../titles.js";

/** @import {Batch} from "../../runtime/tables/batch.js" */

/**
 * Returns a note for each thing that is wrong with the rows.
 * @param {App} app
 * @param {Batch} batch
 */
function batchNotes(app, { table, columns, faults, numbers }) {
  const { say, count, list } = app;
  const unused = table.header?.filter((name, at) => name && !(columns[at] >= 0)) ?? [];
  const present = new Set(columns);
  const absent = app.data.questions.filter((_, question) => !present.has(question));
  const notes = [];
  if (unused.length) notes.push(say("batch.unused", { names: list(unused) }));
  if (absent.length) notes.push(say("batch.absent", { names: list(absent.map(({ label }) => label)) }));
  if (faults.uneven) notes.push(say("batch.uneven", { n: count(faults.uneven), row: count(faults.firstUneven) }));
  if (faults.firstUnclosed) notes.push(say("batch.unclosed", { row: count(faults.firstUnclosed) }));
  if (faults.unread.count) notes.push(describeFault(app, "batch.unread", faults.unread));
  return [...notes, ...(numbers?.notes() ?? [])];
}

/**
 * Returns the listing of the rows. If any cell is unread, a column names each row's. Earlier results make way for the new.
 * @param {App} app
 * @param {Batch} batch
 * @param {string} separator
 * @returns {Listing}
 */
function listRows(app, { table, columns, faults, answersOf, stateOf }, separator) {
  const { say, data, batchColumns, remarks } = app;
  const { header, rows, width } = table;
  const labels = data.questions.map(({ label }) => label);
  const oldResults = findOldResults(app, header ?? []);
  const kept = [...Array(width).keys()].filter((at) => columns[at] >= 0 || !oldResults.includes(at));
  const titles = kept.map((at) => (header ? header[at] : labels[columns[at]]) ?? say("batch.column", { n: at + 1 }));
  const headers = [say("batch.row"), ...titles, ...remarks.map((remark) => remark.header)];
  if (faults.unread.count) headers.push(say("batch.ignored"));
  return {
    count: BigInt(rows.length),
    headers,
    columns: batchColumns,
    // A first column that answers nothing is likely to name its case.
    pinned: columns[0] < 0 ? 1 : 0,
    format: { separator, decimal: table.decimal || ({ ";": ",", ",": "." }[separator] ?? "") },
    row(index) {
      const pasted = rows[Number(index)];
      const answers = answersOf(pasted);
      const cells = [String(index + 1n), ...kept.map((at) => pasted[at] ?? "")];
      const isCase = pasted.some(Boolean);
      for (const { describe } of remarks) cells.push(isCase ? describe(answers) : "");
      if (faults.unread.count) {
        const unread = labels.filter((_, question) => stateOf(question, answers[question]) === UNREAD);
        cells.push(unread.join(", "));
      }
      return { cells, answers: isCase ? answers : [] };
    },
  };
}

/**
 * Returns a header and a row for the first few questions.
 * @param {CompiledModel} model
 */
function exampleRows(model) {
  const predictors = model.predictors.slice(0, 4);
  const names = predictors.map(({ name }) => name);
  const cells = predictors.map(({ attributes, kind }) => (kind !== "binned" && attributes?.[0]) || "…");
  return `${names.join(", ")}\n${cells.join(", ")}`;
}

/**
 * Starts the box that takes pasted rows or a file, and shows a result for each row.
 * @type {Section}
 */
export function batchSection(box, app) {
  const { say, data } = app;
  const area = one(box, "textarea");
  const chooser = one(box, "input[type=file]");
  const report = one(box, "[data-report]");
  const results = one(box, "[data-results]");
  const newSummary = piece(app, "batch-summary");
  const newNote = piece(app, "note");
  const pages = pagedResults(box, app, { suffix: "results", withholdsDoubtful: true });
  /** @type {Batch | undefined} */
  let latest;
  /** @type {HTMLElement | undefined} */
  let controls;
  /** Whether the results are a file's, and the reader has typed no rows since. */
  let hasFile = false;

  /**
   * Reads rows and shows their results. Returns them, unless the reader gives others meanwhile.
   * @param {string} text
   * @param {string} source The file's name, if there is one.
   * @param {Layout} layout
   */
  async function run(text, source, layout) {
    const batch = batchReader(text, layout, app.engine, data.questions, app.numberColumns?.(layout));
    latest = batch;
    results.hidden = true;
    setText(report, say("batch.working"));
    await runInSlices(batch.read(), () => batch === latest);
    if (batch !== latest) return;
    const { header, cases } = batch.table;
    const isInOrder = cases && !header && layout.columns.every((question, at) => question === at);
    const summary = `${say("batch.done", { n: app.count(cases) })} ${isInOrder ? say("batch.by_position") : ""} ${source}`;
    report.replaceChildren(newSummary(summary), ...batchNotes(app, batch).map(newNote));
    results.hidden = !cases;
    // A download has the page's own separator where the rows had spaces, or none.
    const separator = layout.separator !== " " && text.includes(layout.separator) ? layout.separator : "";
    pages.show(listRows(app, batch, separator));
    return batch;
  }

  /**
   * Detects a new text's layout, shows its results, and offers controls to match its columns. The controls start open
   * if the match looks doubtful.
   * @param {string} text
   */
  async function start(text, source = "") {
    hasFile = source !== "";
    controls?.remove();
    const detected = detectLayout(text, app.engine, data.questions);
    const layout = app.findMessages?.(text, detected) ?? detected;
    const batch = await run(text, source, layout);
    if (!batch?.table.cases) return;
    const { header, rows, width } = batch.table;
    const first = header ?? rows.find((cells) => cells.some(Boolean));
    const titles = Array.from(
      { length: width },
      (_, at) => first?.[at]?.slice(0, 40) || say("batch.column", { n: at + 1 }),
    );
    const matched = layout.columns.filter((question) => question >= 0).length;
    const isDoubtful = header ? matched < Math.min(width, data.questions.length) : batch.faults.unread.count > 0;
    controls = matchingControls(app, layout, titles, (changed) => run(text, source, changed));
    controls.toggleAttribute("open", layout.isGuess ?? isDoubtful);
    report.after(controls);
  }

  /**
   * Clears the results, and shows why a file could not be read.
   * @param {string} reason
   * @param {HTMLElement[]} buttons
   */
  function refuse(reason, ...buttons) {
    latest = undefined;
    hasFile = false;
    controls?.remove();
    results.hidden = true;
    report.replaceChildren(newNote(reason), ...buttons);
  }

  area.placeholder = exampleRows(app.model);
  area.oninput = () => {
    hasFile &&= !area.value.trim();
  };
  one(box, "[data-run]").onclick = () => (hasFile ? undefined : start(area.value));
  chooser.onchange = async () => {
    const file = chooser.files?.[0];
    if (!file) return;
    await openFile(app, file, (text) => start(text, `(${file.name})`), refuse);
    // Now the same file can be opened again.
    chooser.value = "";
  };
  return pages.follow;
}
