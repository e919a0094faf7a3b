// Every known word, commonest first, with the result that it would give alone.
sections.words = (box, app) => {
  const { say, data } = app;
  const [search, results] = [one(box, '[type="search"]'), one(box, "[data-results]")];
  const pages = pagedResults(results, app, "words", 10);
  const texts = app.model.predictors.flatMap((/** @type {any} */ predictor, p) => (data.questions[p].family === "prose" ? [{ .../** @type {TextPredictor} */ (predictor), p }] : []));
  const entries = texts.flatMap(({ vocabulary, counts: { sizes, values }, p }) => {
    let at = 0;
    return vocabulary.map((word, w) => ({ word, p, count: sumOf(values.slice(at, (at += sizes[w]))) }));
  });
  entries.sort((a, b) => b.count - a.count);
  // Probabilities that were given are no counts.
  const counted = texts.every(({ totals }) => totals.some((total) => total !== 1));
  const several = texts.length > 1;

  function list() {
    const wanted = search.value.normalize("NFC").trim().toLowerCase();
    /** @param {string} word */
    const rank = (word) => (word === wanted ? 0 : word.startsWith(wanted) ? 1 : 2);
    const found = wanted ? entries.filter(({ word }) => word.includes(wanted)).sort((a, b) => rank(a.word) - rank(b.word)) : entries;
    results.hidden = !found.length;
    setText(one(box, "[data-found]"), found.length ? say("words.alone", { n: app.count(found.length) }) : say("words.none"));
    pages.show({
      count: BigInt(found.length),
      headers: [say("words.word"), ...(several ? [say("words.question")] : []), ...(counted ? [say("words.seen")] : [])],
      row(index) {
        const { word, p, count } = found[Number(index)];
        const cells = [word, ...(several ? [data.questions[p].label] : []), ...(counted ? [app.count(count)] : [])];
        return { cells, answers: data.questions.map((_, at) => (at === p ? word : "")) };
      },
    });
  }

  search.oninput = list;
  list();
  return pages.follow;
};
