// Sets any two outcomes of a key side by side, with the characters that tell them apart first.
import { rankOutcomes } from "../../runtime/analysis/figures.js";
import { tellsApart } from "../../runtime/analysis/traits.js";
import { clashTesters, describeTrait, keyFacts, listCharacters } from "../characters.js";
import { pictureCopier } from "../copies.js";
import { every, one, piece, reorderRows, setText } from "../dom.js";
import { answerText } from "../labels.js";

/**
 * Returns the two outcomes to compare. Each that the reader has not chosen is the likeliest of the rest.
 * @param {App} app
 * @param {HTMLSelectElement[]} pickers
 */
function choosePair({ result, model }, pickers) {
  const chosen = pickers.filter(({ value }) => value).map(({ value }) => Number(value));
  const ranked = rankOutcomes(result.views?.posterior ?? model.priors, model);
  const others = ranked.filter((outcome) => !chosen.includes(outcome));
  return pickers.map(({ value }) => Number(value || others.shift()));
}

/**
 * Returns each character's cells for two outcomes. `rank` is 0 where it tells them apart, and 2 where it cannot help.
 * @param {App} app
 * @param {number[]} pair
 */
function compareCharacters(app, pair) {
  const { unknown, mistakes } = keyFacts(app);
  const lines = listCharacters(app).map((question) => {
    const traits = pair.map((outcome) => describeTrait(app, question, outcome));
    const isKnown = !pair.some((outcome) => unknown[question].includes(outcome));
    if (!isKnown || traits[0] === traits[1]) return { question, traits, rank: 2 };
    return { question, traits, rank: tellsApart(app.engine.model.predictors[question], pair, mistakes) ? 0 : 1 };
  });
  return lines.sort((a, b) => a.rank - b.rank);
}

/** @type {Section} */
export function compareSection(box, app) {
  const { say, data } = app;
  const pickers = every(box, "select");
  const heads = every(box, "thead th").slice(1);
  const copyPicture = pictureCopier(app, every(app.root, ".ranking > li"));
  const newRow = piece(app, "compare-row");
  /** Each character keeps its row, which spares the layout where little has changed. */
  const rows = data.questions.map(({ label }) => {
    const row = newRow();
    setText(one(row, "span"), label);
    return row;
  });
  let drawnPair = [-1, -1];

  /** @param {number[]} pair */
  function drawHeads(pair) {
    pair.forEach((outcome, side) => {
      if (outcome === drawnPair[side]) return;
      heads[side].replaceChildren(data.outcomes[outcome]);
      copyPicture(outcome, heads[side]);
    });
    drawnPair = pair;
  }

  function draw() {
    const pair = choosePair(app, pickers);
    const testers = clashTesters(app);
    const lines = compareCharacters(app, pair);
    drawHeads(pair);
    for (const { question, traits, rank } of lines) {
      const row = rows[question];
      const isAgainst = testers.get(question);
      row.classList.toggle("apart", rank === 0);
      setText(one(row, "small"), isAgainst ? say("compare.yours", { answer: answerText(app, question) }) : "");
      every(row, "td").forEach((cell, side) => {
        setText(one(cell, "span"), traits[side]);
        setText(one(cell, "small"), isAgainst?.(pair[side]) ? say("compare.against") : "");
      });
    }
    reorderRows(
      one(box, "tbody"),
      lines.map(({ question }) => rows[question]),
    );
    const apart = lines.filter(({ rank }) => rank === 0).map(({ question }) => data.questions[question].label);
    setText(
      one(box, "[data-apart]"),
      apart.length ? say("compare.apart", { names: app.list(apart) }) : say("compare.alike"),
    );
  }

  app.compareWith = (outcome) => {
    pickers[0].value = "";
    pickers[1].value = String(outcome);
    draw();
    box.scrollIntoView();
    pickers[1].focus({ preventScroll: true });
  };
  for (const picker of pickers) picker.onchange = draw;
  return draw;
}
