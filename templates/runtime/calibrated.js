// A calibrated model: each answer adds weight × evidence + fade × correction, both read from its table.
import { knotLocator } from "./knots.js";
import { answerWeigher, correctionFade } from "./overlap.js";
import { makeScorers, scoreEach } from "./scorers.js";
import { sumOf } from "./sums.js";

/** An overlap this large is worth telling the reader of. */
const NOTABLE_OVERLAP = 0.1;

/**
 * Returns a scorer's `locate` function, with a type that says that it exists.
 * @param {Partial<Scorer>} scorer Of a predictor with a table or with attributes, which can always locate an answer.
 */
function locatorOf({ locate }) {
  return /** @type {(answer: unknown) => number} */ (locate);
}

/**
 * Returns the weighted mean of a table's rows for an uncertain answer. A row's weight is the answer's weight for that
 * attribute, times how common the attribute is.
 * @param {number[][]} table
 * @param {CalibratedPredictor} predictor
 * @param {Partial<Scorer>} scorer It holds the answer's weights.
 */
function mixRows(table, { commonness = [] }, { stateWeights }) {
  const mix = commonness.map((share, row) => share * Number(stateWeights?.[row]));
  const total = sumOf(mix);
  return table[0].map((_, outcome) => sumOf(table.map((row, at) => (mix[at] / total) * row[outcome])));
}

/**
 * Returns the scorer of a predictor that has a table. `locate` gives a row, or for a number a place between two.
 * The place past the last row is an uncertain answer's.
 * @param {CalibratedPredictor} predictor
 * @param {CompiledModel} model
 * @param {Kinds} kinds
 * @returns {Scorer}
 */
function tableScorer(predictor, model, kinds) {
  const { knots, evidence = [] } = predictor;
  const reader = knots ? { locate: knotLocator(predictor, knots, model) } : kinds[predictor.kind](predictor, model);
  const locate = locatorOf(reader);

  /**
   * Returns the evidence for each outcome at a place in the table.
   * @param {number} place
   */
  function readEvidence(place) {
    if (place < evidence.length) return readTable(evidence, place);
    const lifts = evidence.map((row) => row.map(Math.exp));
    return mixRows(lifts, predictor, reader).map(Math.log);
  }

  return {
    ...reader,
    add(answer, logs) {
      const place = locate(answer);
      if (place >= 0) readEvidence(place).forEach((log, outcome) => (logs[outcome] += log));
      return Math.round(place);
    },
  };
}

/**
 * Returns each predictor's scorer: that of its table, or else that of its kind.
 * @param {CompiledModel} model
 * @param {Kinds} kinds
 */
function calibratedScorers(model, kinds) {
  /** @param {CalibratedPredictor} predictor @param {CompiledModel} seen The model as this predictor sees it. */
  function makeScorer(predictor, seen) {
    return predictor.evidence ? tableScorer(predictor, seen, kinds) : kinds[predictor.kind](predictor, seen);
  }
  return makeScorers(model, Object.fromEntries(model.predictors.map(({ kind }) => [kind, makeScorer])));
}

/**
 * Returns a table's row, or the point on the line between two rows.
 * @param {number[][]} table
 * @param {number} place
 */
function readTable(table, place) {
  const row = Math.floor(place);
  return table[row].map((log, outcome) => (place > row ? log + (place - row) * (table[row + 1][outcome] - log) : log));
}

/**
 * Writes in `logs` the sum of some rows of a flat table, each times its factor. It sums four outcomes at a time in
 * local variables, which is twice as quick, so the table needs three spare numbers at its end.
 * @param {Float64Array} logs
 * @param {Float64Array} table
 * @param {{starts: Int32Array, factors: Float64Array}} rows
 * @param {number} count Of the rows.
 */
function sumRows(logs, table, { starts, factors }, count) {
  const width = logs.length;
  for (let outcome = 0; outcome < width; outcome += 4) {
    let first = 0;
    let second = 0;
    let third = 0;
    let fourth = 0;
    for (let row = 0; row < count; row++) {
      const at = starts[row] + outcome;
      const factor = factors[row];
      first += factor * table[at];
      second += factor * table[at + 1];
      third += factor * table[at + 2];
      fourth += factor * table[at + 3];
    }
    logs[outcome] = first;
    if (outcome + 1 < width) logs[outcome + 1] = second;
    if (outcome + 2 < width) logs[outcome + 2] = third;
    if (outcome + 3 < width) logs[outcome + 3] = fourth;
  }
}

/**
 * Joins all the tables into one array of three equal parts: the evidence, the corrections, and their weighted sum for a
 * case with every question answered. Returns the array, the length of a part, and where each predictor starts in a
 * part.
 * @param {CalibratedPredictor[]} predictors
 * @param {(question: number) => number} fullWeight
 * @param {number} fullFade
 */
function joinTables(predictors, fullWeight, fullFade) {
  const flat = predictors.map(({ evidence = [] }) => evidence.flat());
  const part = flat.reduce((sum, { length }) => sum + length, 0);
  const table = new Float64Array(3 * part + 3);
  const offsets = new Int32Array(predictors.length + 1);
  flat.forEach((evidence, question) => {
    const start = offsets[question];
    const weight = fullWeight(question);
    offsets[question + 1] = start + evidence.length;
    table.set(evidence, start);
    table.set(predictors[question].correction?.flat() ?? [], part + start);
    for (let at = start; at < start + evidence.length; at++) {
      table[2 * part + at] = weight * table[at] + fullFade * table[part + at];
    }
  });
  return { table, part, offsets };
}

/**
 * Returns the engine of a calibrated model. Its buffers are made once, so scoring a case allocates next to nothing.
 * @param {CompiledModel} model
 * @param {Kinds} kinds
 * @returns {Engine}
 */
export function calibratedBayes(model, kinds) {
  const predictors = /** @type {CalibratedPredictor[]} */ (model.predictors);
  const { usual = 1 } = model;
  const size = predictors.length;
  const width = model.outcomes.length;
  const scorers = calibratedScorers(model, kinds);
  const weigh = answerWeigher(predictors);
  const answered = new Uint8Array(size).fill(1);
  const { table, part, offsets } = joinTables(
    predictors,
    (each) => weigh(each, answered, size),
    correctionFade(size, usual),
  );
  // A predictor with no table, such as a text, leaves its evidence here until its weight is known.
  const own = predictors.map(({ evidence }) => (evidence ? null : new Float64Array(width)));
  const withoutTables = [...own.keys()].filter((question) => own[question]);
  const locators = scorers.map((scorer, question) => {
    const logs = own[question];
    return logs ? (/** @type {unknown} */ answer) => scorer.add(answer, logs.fill(0)) : locatorOf(scorer);
  });
  const places = new Float64Array(size);
  const uncertainPlaces = Float64Array.from(predictors, ({ evidence }) => evidence?.length ?? Infinity);
  const rows = { starts: new Int32Array(4 * size), factors: new Float64Array(4 * size) };
  let rowCount = 0;
  /** @type {number[]} The questions whose uncertain answers are still to be added. */
  const uncertain = [];

  /**
   * Finds each answer's place in its table, and returns how many answers count.
   * @param {Answers} answers
   */
  function locateAll(answers) {
    let count = 0;
    for (let question = 0; question < size; question++) {
      const place = locators[question](answers[question]);
      places[question] = place;
      answered[question] = place >= 0 ? 1 : 0;
      count += answered[question];
    }
    return count;
  }

  /**
   * Adds to `rows` the row at a place in the table that begins at `start`. For a place between two rows, it adds both,
   * and shares the factor between them.
   * @param {number} start
   * @param {number} place
   * @param {number} factor
   */
  function listRows(start, place, factor) {
    const row = place | 0;
    const beyond = place - row;
    rows.starts[rowCount] = start + row * width;
    rows.factors[rowCount++] = factor * (1 - beyond);
    if (!beyond) return;
    rows.starts[rowCount] = start + (row + 1) * width;
    rows.factors[rowCount++] = factor * beyond;
  }

  /**
   * Returns the whole correction for an answer that has been located. It is empty where the predictor has none.
   * @param {number} question
   */
  function readCorrection(question) {
    const predictor = predictors[question];
    if (!predictor.correction) return [];
    if (places[question] < uncertainPlaces[question]) return readTable(predictor.correction, places[question]);
    return mixRows(predictor.correction, predictor, scorers[question]);
  }

  /**
   * Adds the weighed evidence and the correction of an uncertain answer, which has no row in the tables.
   * @param {Float64Array} logs
   * @param {number} question
   * @param {Answers} answers
   * @param {number} count Of the answers.
   */
  function addUncertain(logs, question, answers, count) {
    const raw = new Float64Array(width);
    scorers[question].add(answers[question], raw);
    const weight = weigh(question, answered, count);
    const fade = correctionFade(count, usual);
    const correction = readCorrection(question);
    raw.forEach((log, outcome) => (logs[outcome] += weight * log + fade * (correction[outcome] ?? 0)));
  }

  return {
    model,
    scorers,
    logLikelihood(answers, logs, states) {
      const count = locateAll(answers);
      const fade = correctionFade(count, usual);
      rowCount = 0;
      for (let question = 0; question < size; question++) {
        if (!answered[question] || own[question]) continue;
        if (places[question] === uncertainPlaces[question]) {
          uncertain.push(question);
        } else if (count === size) {
          listRows(2 * part + offsets[question], places[question], 1);
        } else {
          listRows(offsets[question], places[question], weigh(question, answered, count));
          listRows(part + offsets[question], places[question], fade);
        }
      }
      sumRows(logs, table, rows, rowCount);
      while (uncertain.length) addUncertain(logs, Number(uncertain.pop()), answers, count);
      for (const question of withoutTables) {
        const weight = weigh(question, answered, count);
        if (answered[question]) own[question]?.forEach((log, outcome) => (logs[outcome] += weight * log));
      }
      states?.set(places.map(Math.round));
    },
    contributions: (answers) => scoreEach(scorers, answers, width),
    weighTerms(terms, answers) {
      const count = locateAll(answers);
      const fade = correctionFade(count, usual);
      return terms.map(({ question, raw }) => {
        const predictor = predictors[question];
        const weight = weigh(question, answered, count);
        const whole = readCorrection(question);
        const correction = Array.from(raw, (_, outcome) => fade * (whole[outcome] ?? 0));
        const logs = Array.from(raw, (log, outcome) => weight * log + correction[outcome]);
        const overlaps = predictor.neighbours.filter(
          (other, at) => answered[other] && predictor.overlaps[at] >= NOTABLE_OVERLAP,
        );
        return { question, raw, weight, correction, logs, overlaps };
      });
    },
  };
}
