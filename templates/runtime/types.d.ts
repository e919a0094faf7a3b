// The types that several scripts share. An array of numbers is in the order of `outcomes` unless it says otherwise.

/** The compiled model, as `Model.export` in model/model.py writes it. */
interface CompiledModel {
  format: number;
  outcomes: string[];
  priors: number[];
  costs: number[];
  /** The index of the outcome whose chance is the headline. */
  focus?: number;
  /** Priors by name. The first are the model's own. */
  settings?: { name: string; priors: number[] }[];
  /** Indices of the outcomes, from the one that wins a tie. */
  tieOrder: number[];
  /** In a calibrated model, how many answers a training row usually has. */
  usual?: number;
  /** The answers that mean "not known", folded. */
  missing: string[];
  predictors: CompiledPredictor[];
  /** In a network, the name of the outcome's node. */
  outcome?: string;
  network?: CompiledNetwork;
  rules?: CompiledRules;
  /** Each group's name, and its outcomes. */
  groups?: [string, number[]][];
  /** The index of the group whose total is the headline. */
  focusGroup?: number;
}

/** Each kind adds its own parameters. */
interface CompiledPredictor {
  name: string;
  kind: string;
  attributes?: string[];
  /** Only a number has one, if only "". */
  unit?: string;
  /** Its own answers that mean "not known", which replace the model's. */
  missing?: string[];
  /** Labels and merged values, each with the index of its attribute. */
  aliases?: [string, number][];
  /** What a number may carry besides `unit`. */
  signs?: string[];
  /** The lowest and the highest number that is not unusual. */
  limits?: [number, number];
  /** One for each attribute. */
  ratios?: Ratio[];
  /** Other units, each with what a number is multiplied by and what is then added. */
  units?: [string, number, number][];
}

interface DiscretePredictor extends CompiledPredictor {
  attributes: string[];
  /** P(attribute | outcome), as [attribute][outcome]. */
  probabilities: number[][];
}

interface NormalPredictor extends CompiledPredictor {
  mean: number[];
  sd: number[];
}

/** A predictor of a calibrated model. A table takes the place of its probabilities or its curves. */
interface CalibratedPredictor extends CompiledPredictor {
  /** The logarithm of P(level | outcome) / P(level), as [level][outcome]. A kind such as text has none. */
  evidence?: number[][];
  /** As [level][outcome]. It is absent where it would be all 0. */
  correction?: number[][];
  /** P(attribute) over all outcomes, by which an uncertain answer mixes the rows. */
  commonness?: number[];
  /** A number's levels, which rise. */
  knots?: number[];
  /** The weight of a lone answer, which multiplies its other weights too. It is 1 if absent. */
  alone?: number;
  /** Its overlap with all the other predictors together. */
  crowding: number;
  /** The few predictors that it overlaps most. Every predictor has equally many. */
  neighbours: number[];
  /** Its overlap with each of those. */
  overlaps: number[];
}

/** A sparse table. Each word has `sizes[word]` values that are not 0. `gaps` steps from outcome 0 to that of each. */
interface PackedCells {
  sizes: number[];
  gaps: number[];
  values: number[];
}

interface TextReader extends CompiledPredictor {
  /** Whether addresses and long numbers are passed over. */
  private: boolean;
  ngrams: number;
  stopWords: string[];
  vocabulary: string[];
}

/** A text that a textbook method weighs from its counts. */
interface CountedText extends TextReader {
  method: "multinomial" | "bernoulli" | "complement" | "chain" | "fisher";
  /** What smoothing adds to each count. */
  added: number;
  /** What divides a smoothed count, for each outcome. */
  totals: number[];
  counts: PackedCells;
  /** Multiplies the log-likelihoods of a calibrated model. */
  scale?: number;
}

/** A text whose weights were fitted so that its chances come true. */
interface FittedText extends TextReader {
  method: "fitted";
  /** How many cases had any text. */
  cases: number;
  /** How many had each word. */
  seen: number[];
  /** What a word weighs for an outcome beyond `blank`. */
  cells: PackedCells;
  /** What every word weighs, for each outcome. */
  blank: number[];
  /** What any text with a known word adds, for each outcome. */
  offset: number[];
}

type TextPredictor = CountedText | FittedText;

interface CompiledNode {
  name: string;
  states: string[];
  parents: number[];
  /** Flat, with the node's own state changing fastest, then its last parent's. */
  table: number[];
}

interface CompiledNetwork {
  nodes: CompiledNode[];
  /** The nodes of each clique, parent cliques first. */
  cliques: number[][];
  /** For each clique, its parent, or -1. */
  tree: number[];
  /** For each node, the clique that takes in its table. */
  hosts: number[];
}

/** Answers in the order of `predictors`. They may be whatever a caller passes. */
type Answers = ArrayLike<unknown>;
/** Answers in order or by name, or the one answer of a text model. */
type Pattern = Answers | Record<string, unknown> | string;
/** Node, then state, then probability. */
type Marginals = Record<string, Record<string, number>>;

/** What a kind makes of a predictor. */
interface Scorer {
  /** Adds log P(answer | outcome) to `logs`. Returns BLANK, UNREAD, or else the answer's state (0 if it has none). */
  add(answer: unknown, logs: Float64Array): number;
  /** For the discrete kinds: the answer's state, BLANK or UNREAD. An uncertain answer gives the number of states. */
  locate?(answer: unknown): number;
  /** For the discrete kinds: each state's weight in the last uncertain answer that was read. */
  stateWeights?: Float64Array;
  /** The part of an answer's log-likelihood that `add` leaves out, as it is the same for every outcome. */
  sharedLog?(answer: unknown): number;
  /** Whether an array of tokens may be its answer. */
  takesTokens?: boolean;
  /** Whether its figures are scores, which are not probabilities. */
  givesScores?: boolean;
  /** For `choices`: whether each option is ticked, or else BLANK or UNREAD. */
  readTicks?(answer: unknown): boolean[] | number;
  /** For `choices`: about how much the whole list tells, from what any table [state][outcome] would. */
  estimateGain?(gainOf: (table: number[][]) => number): number;
}

interface TextScorer extends Scorer {
  /** What a word adds to an outcome's log-likelihood, as a flat [word][outcome]. */
  weights: Float64Array;
  /** What the weights of a text with these words are multiplied by. */
  scale(words: number[]): number;
  /** The number of outcomes. */
  width: number;
  /** Each word's place in the vocabulary. */
  index: Map<string, number>;
  /** The places of the words and phrases of a text that count. */
  knownWords(text: string): number[];
}

/** The function that makes a scorer, by kind. Each takes its own type of predictor. */
type Kinds = Record<string, { make(predictor: CompiledPredictor, model: CompiledModel): Scorer }["make"]>;

/** How a model's answers combine. */
interface Engine {
  model: CompiledModel;
  scorers: Scorer[];
  /** Writes each outcome's log-likelihood in `logs`, and what each scorer returned in `states`. */
  logLikelihood(answers: Answers, logs: Float64Array, states?: Int32Array): void;
  /** What each answer tells before it is weighed, or null where it was not used. */
  contributions(answers: Answers): (Float64Array | null)[];
  /** In a calibrated model, gives the terms of these answers their weights and corrections. */
  weighTerms?(terms: Term[], answers: Answers): Term[];
  /** On a calibrated model's page, what each open question would add. `gainOf` gives what a table tells alone. */
  weighGains?(states: Int32Array, gainOf: (table: number[][]) => number): number[];
  /** In a network, every node's distribution, or null if the answers are impossible. */
  marginals?(pattern: Pattern, priors?: ArrayLike<number>): Marginals | null;
  /** In a network, the most probable state of all nodes together, or null if the answers are impossible. */
  likeliest?(
    pattern: Pattern,
    priors?: ArrayLike<number>,
  ): { states: Record<string, string>; probability: number } | null;
  /** In a model with rules, applies them. */
  sift?(answers: Answers): Sifting;
  /** In a model with rules, what `explain` adds to a result. Its `ignored` includes the unmet answers. */
  guide?(answers: Answers, result: Result): Guidance & { ignored: string[] };
  /** In a model with limits, what an explanation says of the numbers outside them. */
  doubts?(answers: Answers): { unusual?: string[]; action?: null };
  /** In a model with groups, their part of an explanation. */
  totals?(views: Views | null): { groups: Record<string, number> | null };
  /** Every node's chances as [node][state], given weights for the states of some nodes, or null if they are impossible. */
  infer?(evidence: import("./junction.js").NodeLikelihood[], priors: ArrayLike<number>): number[][] | null;
  /** One node's part of that, which takes less work. It is empty if the weights are impossible. */
  inferNode?(evidence: import("./junction.js").NodeLikelihood[], node: number, priors: ArrayLike<number>): number[];
}

/** One answer's part in a result. */
interface Term {
  /** The index of its predictor. */
  question: number;
  /** Its log-likelihood for each outcome, before it is weighed. */
  raw: Float64Array;
  /** How much it counts. */
  weight: number;
  /** In a calibrated model, what is added for each outcome after weighing. */
  correction?: number[];
  /** In a calibrated model, the answered questions that take much of its weight. */
  overlaps?: number[];
  /** `raw` times `weight`, plus any correction. The terms' `logs` sum to the result's. */
  logs: number[] | Float64Array;
}

type View = "likelihood" | "posterior" | "adjusted";
type Views = Record<View, number[]>;

/** What a model says of one case. */
interface Result {
  /** The weighed log-likelihood of each outcome. */
  logs: Float64Array;
  /** For each predictor: BLANK, UNREAD, the state of its answer, or the number of states if that is uncertain. */
  states: Int32Array;
  /** Null where every outcome is ruled out. */
  views: Views | null;
  /** The index of the chosen outcome, or -1. */
  decision: number;
}

/** What a page knows of a predictor besides its parameters. */
interface Question {
  label: string;
  /** "discrete", "normal" or "prose", if it is one of those. */
  family: string;
  /** Whether the spec keeps it out of the form. */
  unasked?: boolean;
  /** The attributes' labels, where they differ from their names. */
  labels?: string[];
  /** The cases that were counted, as [attribute][outcome]. */
  counts?: number[][];
  /** For a number with knots, the cases at and near each, as [knot][outcome]. */
  near?: number[][];
  /** What smoothing adds to each of those counts. */
  added?: number;
  /** The cases behind each outcome's normal curve. */
  cases?: number[];
  /** For `choices`: the cases that ticked each option, as [option][outcome]. */
  ticked?: number[][];
  /** For `choices`: each outcome's cases that answered. */
  answered?: number[];
  /** For a size in a key, each outcome's range as it was written. */
  ends?: [number, number][];
}

/** The range past which a number is unusual. */
interface Limits {
  low: number;
  high: number;
}

/** A size in a key. */
interface RangePredictor extends NormalPredictor {
  /** The outcomes whose size is not known. */
  unknown: number[];
  /** How often a reader answers at random. */
  mistakes: number;
  /** The width of the sizes among which such an answer falls. */
  span: number;
}

/** What a key's matrix says that its probabilities do not. */
interface KeyFacts {
  mistakes: number;
  /** For each character, the outcomes whose cell is not known. */
  unknown: number[][];
}
