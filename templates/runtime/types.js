/**
 * The compiled model, as `Model.compiled` writes it. Arrays of numbers are in the order of `outcomes`.
 * @typedef {object} CompiledModel
 * @property {number} format
 * @property {string[]} outcomes
 * @property {number[]} priors
 * @property {number[]} costs
 * @property {number[]} tieOrder Indices of the outcomes, from the one that wins a tie.
 * @property {number} temperature Divides the log-likelihood.
 * @property {string[]} missing The answers that mean "not known", folded.
 * @property {CompiledPredictor[]} predictors
 * @property {string} [outcome] In a network, the outcome's node.
 * @property {any} [network]
 */

/** @typedef {{name: string, kind: string}} CompiledPredictor Each kind adds its own parameters. */

/**
 * What a kind makes of a predictor.
 * @typedef {object} Scorer
 * @property {(answer: any, logs: Float64Array) => number} add Adds log P(answer | outcome) to each outcome's sum.
 *   Returns BLANK or UNREAD if the answer was not used, and otherwise 0 or more.
 * @property {(answer: any) => number} [locate] For the discrete kinds: the answer's attribute, BLANK or UNREAD.
 * @property {boolean} [takesTokens] Whether it is the only predictor, and an array is its one answer.
 * @property {boolean} [givesScores] Whether its figures are scores, which are not probabilities.
 */

/**
 * How the answers, in the order of `predictors`, combine.
 * @typedef {object} Engine
 * @property {Scorer[]} scorers
 * @property {(answers: ArrayLike<any>, logs: Float64Array, used?: Int32Array) => void} weigh Sets each outcome's
 *   log-likelihood, and in `used` what each scorer returned.
 * @property {(answers: ArrayLike<any>) => (Float64Array | null)[]} contributions What each answer added to them.
 * @property {(pattern: Pattern, priors?: ArrayLike<number>) => Marginals | null} [marginals]
 */

/** @typedef {ArrayLike<any> | Record<string, any> | string} Pattern */
/** @typedef {Record<string, Record<string, number>>} Marginals */
