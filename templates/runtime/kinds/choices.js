// Any number of options from a list. Each is present or absent. cells/choices.py reads data by the same rules.
import { BLANK, UNREAD, aliasFinder, foldAnswer, isBlank, nameFinder } from "../spelling.js";

/**
 * Splits a text into pieces that are not empty.
 * @param {string} text
 * @param {RegExp} separator
 */
function splitOptions(text, separator) {
  return text.split(separator).filter((piece) => piece.trim());
}

/**
 * Returns a function that reads a list such as `Cough, Fever` or an array. It gives whether each option is ticked, or
 * else BLANK or UNREAD.
 * @param {DiscretePredictor} predictor
 * @param {CompiledModel} model
 * @returns {(answer: unknown) => boolean[] | number}
 */
function tickReader(predictor, model) {
  const findName = nameFinder(predictor.attributes);
  const findAlias = aliasFinder(predictor);
  /** @param {string} text */
  const find = (text) => findName(text) ?? findAlias(text);
  return (answer) => {
    const text = Array.isArray(answer) ? `${answer.join(";")};` : String(answer ?? "");
    if (isBlank(text, model) && find(text) === undefined) return BLANK;
    const ticks = predictor.attributes.map(() => false);
    for (const part of splitOptions(text, /[;|]/)) {
      // A comma inside brackets, or inside an option's own name, separates nothing.
      for (const piece of find(part) === undefined ? splitOptions(part, /,(?![^()]{0,200}\))/) : [part]) {
        const option = find(piece);
        if (option !== undefined) ticks[option] = true;
        else if (!/^none( of (these|the above))?$/.test(foldAnswer(piece))) return UNREAD;
      }
    }
    return ticks;
  };
}

/**
 * Returns the scorer of a list of options. Every option adds evidence, whether it is ticked or not.
 * @param {DiscretePredictor} predictor Its probabilities are those of each option being ticked.
 * @param {CompiledModel} model
 * @returns {Scorer}
 */
export function choicesScorer(predictor, model) {
  const readTicks = tickReader(predictor, model);
  const ifTicked = predictor.probabilities.map((row) => row.map(Math.log));
  const ifNot = predictor.probabilities.map((row) => row.map((chance) => Math.log(Math.max(1 - chance, 0))));
  return {
    readTicks,
    estimateGain(gainOf) {
      // Each option is taken to settle its own share of the doubt that the others leave.
      const { probabilities } = predictor;
      const revealing = model.outcomes.map((state) => model.outcomes.map((outcome) => +(state === outcome)));
      const doubt = gainOf(revealing);
      const gains = probabilities.map((row) => gainOf([row, row.map((chance) => 1 - chance)]));
      return doubt && doubt - gains.reduce((left, gain) => left * (1 - gain / doubt), doubt);
    },
    add(answer, logs) {
      const ticks = readTicks(answer);
      if (typeof ticks === "number") return ticks;
      ticks.forEach((isTicked, option) => {
        const row = (isTicked ? ifTicked : ifNot)[option];
        for (let outcome = 0; outcome < logs.length; outcome++) logs[outcome] += row[outcome];
      });
      return 0;
    },
  };
}
