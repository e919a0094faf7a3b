// The headers of the results in a download, by which the page knows them again.

/** The key of each view's name. */
const VIEW_NAMES = { likelihood: "view.likelihood", posterior: "view.posterior", adjusted: "view.adjusted" };

/**
 * Returns the headers of a download's results.
 * @param {App} app
 * @param {string[]} labels Of the figures.
 * @param {View} view
 */
export function resultTitles({ say, data }, labels, view) {
  if (!data.outcomes.length) return labels;
  const viewName = say(data.scored ? "view.score" : VIEW_NAMES[view]);
  return [...labels.map((label) => `${label} (${viewName})`), say("page.decision")];
}

/**
 * Returns the columns that an earlier download added, or none unless all its results are there. Each is the last of its
 * name, so a reader's own column called "Decision" stays.
 * @param {App} app
 * @param {string[]} header
 */
export function findOldResults(app, header) {
  // A download puts an apostrophe before what a spreadsheet would run.
  const names = header.map((name) => name.replace(/^'/, ""));
  const labels = app.batchColumns?.labels ?? app.data.outcomes;
  const views = /** @type {View[]} */ (Object.keys(VIEW_NAMES));
  const byView = views.map((view) => resultTitles(app, labels, view));
  const titles = byView.find((each) => each.every((title) => names.includes(title)));
  if (!titles) return [];
  const remarks = app.remarks.map((remark) => remark.header);
  return [...titles, ...remarks, app.say("batch.ignored")].map((title) => names.lastIndexOf(title));
}
