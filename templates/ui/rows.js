// Splits text into rows of cells, skipping blank lines. A separator of " " stands for any run of spaces, and ""
// makes each line one cell. A row that opens a quotation and never closes it has `unclosed`.
/** @param {string} text @param {string} separator @returns {Generator<string[] & {unclosed?: boolean}>} */
function* rowsIn(text, separator) {
  const stops = separator === " " ? " \t" : separator;
  const gap = separator === " " ? "[ \t]+" : separator || "$";
  const cell = new RegExp(` *(?:"([^"]*(?:""[^"]*)*)" *?|([^${stops}\r\n]*))(${gap}|\r\n?|\n|$)`, "y");
  /** @type {string[] & {unclosed?: boolean}} */
  let row = [];
  for (let ended = false; !ended; ) {
    const [, quoted, bare = "", end] = /** @type {(string | undefined)[]} */ (cell.exec(text));
    if (bare[0] === '"' && !bare.includes('"', 1)) row.unclosed = true;
    if (quoted !== undefined || bare || separator !== " ") row.push(quoted?.replaceAll('""', '"') ?? bare.trim());
    ended = !end;
    if (end && !/[\r\n]/.test(end)) continue;
    if (row.length > 1 || row[0]) yield row;
    row = [];
  }
}

// Works out how the text is laid out, from its first row: the separator that makes the most sense of it, and
// whether it names the columns. `columns` holds each one's question, or -1.
/** @param {string} text @param {App} app */
function layoutOf(text, app) {
  const { questions } = app.data;
  const [byName, byLabel] = [app.model.predictors.map(({ name }) => name), questions.map(({ label }) => label)].map(matcher);
  const hasText = questions.some(({ family }) => family === "prose"); // Whose spaces separate nothing.
  const layouts = ["\t", ";", ",", ...(hasText ? [] : [" "]), ""].map((separator) => {
    /** @type {string[]} */
    const cells = rowsIn(text, separator).next().value ?? [];
    const named = cells.map((cell) => byName(cell) ?? byLabel(cell) ?? -1).map((p, at, all) => (all.indexOf(p) === at ? p : -1));
    const names = named.filter((p) => p >= 0).length;
    const read = app.evaluate(cells).used.filter((found, p) => p < cells.length && found !== UNREAD).length;
    const surplus = Math.max(cells.length - questions.length, 0);
    const header = names > 0 && (names >= read || names > 1);
    const fit = header ? names + 0.5 : read - surplus / (surplus + 1) + (cells.length === questions.length ? 0.25 : 0);
    return { separator, fit, header: header ? cells : null, columns: header ? named : [...questions.keys()] };
  });
  return layouts.reduce((best, layout) => (layout.fit > best.fit ? layout : best));
}
