// The types that the page's scripts share.

/** What `Page.data` in render/page.py writes. */
interface PageData {
  name: string;
  language: string;
  model: CompiledModel;
  /** Their labels. */
  outcomes: string[];
  questions: Question[];
  priorsFrom: "stated" | "counted" | "network" | "assumed";
  /** How many were counted for each outcome. */
  cases: number[] | null;
  /** Where people have several rows, what multiplies the variance of the priors, and then that of each question. */
  designEffects?: number[];
  /** Whether the figures are Fisher's scores, which are not chances. */
  scored: boolean;
  /** False where the model card found that the chances do not come true. */
  chancesHold: boolean;
  published: { answers: string[][]; outcomes: number[]; weights: number[] | null } | null;
  words: Record<string, string>;
  /** Only an identification key has this. */
  key?: KeyFacts;
  /** Only a network has these. */
  nodes?: NodeDescription[];
  /** The indices of the watched nodes. */
  watch?: number[];
  wide?: WideForm;
}

/** A form that is too large to print whole. render/wide.py plans it. */
interface WideForm {
  /** How many questions are listed at first, and how many more at a time. */
  step: number;
  /** The questions, as the form has them. */
  order: number[];
  /** By question. A printed field has null. */
  copies: (FieldCopy | null)[];
}

/** How to make a field. */
interface FieldCopy {
  /** The question whose printed field has the same elements. */
  like: number;
  help?: string;
  /** A number's range to show. */
  extent?: [number, number];
}

/** Starts a question's field. It may return a function that redraws it after every change. */
type FieldStarter = (field: HTMLElement, question: number) => (() => void) | undefined;

/** All that the reader has chosen. A change replaces an array and never edits it, so `!==` tells what has changed. */
interface State {
  answers: string[];
  priors: number[];
  costs: number[];
  view: View;
  /** Further choices, which a feature keeps under keys of its own. An empty text is no choice. */
  extras: Record<string, string>;
}

type Wording = ReturnType<typeof import("../runtime/wording.js").wording>;

/** One calculator, which its sections share. */
interface App extends Wording, AppExtensions {
  /** The element of class `app`, in a document or a shadow root. */
  root: HTMLElement;
  data: PageData;
  model: CompiledModel;
  engine: Engine;
  state: State;
  /** The answers that are weighed: those of `state`, less any that a preparer has left out. */
  counted: string[];
  /** The result of those answers. */
  result: Result;
  /** Makes the engine of a changed model. */
  makeEngine(model: CompiledModel): Engine;
  /** By question. A wide form has gaps for the fields that it has not made, whose questions are open and unanswered. */
  fields: HTMLElement[];
  /** Returns a question's field, which a wide form makes if need be. */
  getField(question: number): HTMLElement;
  /** A wide form calls these for each field that it makes. */
  fieldStarters: FieldStarter[];
  /** These are called after every change, before the result is worked out. They may replace `counted` or `engine`. */
  preparers: (() => void)[];
  /** Each of these returns a caution to show beside the result, or "". */
  notes: (() => string)[];
  /** Further columns of a batch and of the reference table, which stand before the results. */
  remarks: { header: string; describe(answers: string[]): string }[];
  /** The ways to work out a question's gain that the features have brought. */
  gainMethods: import("../runtime/analysis/gain.js").GainMethods;
  /** Each may change the gains by which the next question is chosen. */
  rankers: ((gains: number[]) => void)[];
  /** Each may add to an answer's row in "why". The row that several weak answers share has the question -1. */
  retellers: ((row: HTMLElement, question: number, outcome: number) => void)[];
  /** These are called after every change. */
  redraws: (() => void)[];
  /** Changes the state, evaluates it and redraws. */
  set(changes: Partial<State>): void;
  /** Changes one answer. */
  answer(question: number, answer: string): void;
  /** Has a screen reader say a text. */
  announce(text: string): void;
}

/** What a feature or a section adds to a calculator, on the pages that have it. */
interface AppExtensions {
  /** On a calibrated model's page, how "why" tells of an answer's weight. */
  weighing?: {
    /** Says why the answer counts for less, or returns "". */
    describe(term: Term): string;
    /** Returns the rows of the arithmetic that stand for the answer. */
    listFactors(answer: string, term: Term): { label: string; logs: ArrayLike<number> }[];
  };
  /** The alerts that the page shows, in a model that has any. */
  alerts?: string[];
  /** Tells of the current answer to a question. Any but a `choices` question gives undefined. */
  ticks?: { describe(question: number): string | undefined; variances(question: number): number[] | undefined };
  /** Returns the reader of a text's columns of numbers. */
  numberColumns?(layout: Layout): import("../runtime/tables/batch.js").NumberColumns;
  /** Says which of a case's answers are too unusual to decide on, or returns "". */
  doubtAnswers?(answers: string[]): string;
  /** Returns a better layout for a model of one text, or the same. */
  findMessages?(text: string, detected: Layout): Layout;
  /** A batch's results, where the model has groups or no outcome. */
  batchColumns?: ResultColumns;
  /** Where the focus is a group. */
  focusGroup?: FocusGroup;
  /** On a page that takes uncertain answers. */
  doubts?: {
    /** Words a question's answer if it is uncertain, and otherwise returns "". */
    describe(question: number): string;
    /** Returns a function that opens a question's tick boxes, if it has any. */
    findOpener(question: number): (() => void) | undefined;
  };
  /** Returns the controls that answer the next question in its own box, or undefined for the usual ones. */
  offerAnswers?(
    question: number,
    withAction: (button: HTMLElement, act: () => void) => HTMLElement,
    goToField: () => void,
  ): HTMLElement[] | undefined;
  /** Sets an outcome beside the likeliest, and goes to the comparison. */
  compareWith?(outcome: number): void;
  /** On a network's page, the evidence that its sections share. */
  network?: NetworkCase;
}

/** Starts a section, given its element. It may return a function that redraws it after every change. */
type Section = (box: HTMLElement, app: App) => (() => void) | void;

/** Adds to the sections what only some models need. It may return a function that redraws after them. */
type Feature = (app: App) => (() => void) | void;

/** The scripts that one model's page needs. render/files.py writes this. */
interface Parts {
  engine(model: CompiledModel, kinds: Kinds): Engine;
  kinds: Kinds;
  sections: Record<string, Section>;
  features: Feature[];
  /** Completes the data of a large page. */
  fill?(model: CompiledModel, questions: Question[]): void;
}

type Tags = HTMLElementTagNameMap & Omit<SVGElementTagNameMap, keyof HTMLElementTagNameMap>;

/** The type of element that a selector finds: that of the tag in its last part, or else HTMLElement. */
type ElementOf<Selector extends string> = Selector extends `${string} ${infer Last}`
  ? ElementOf<Last>
  : Selector extends keyof Tags
    ? Tags[Selector]
    : Selector extends `${infer Start}[${string}`
      ? ElementOf<Start>
      : Selector extends `${infer Start}.${string}`
        ? ElementOf<Start>
        : HTMLElement;

/** The group whose total is the headline. */
interface FocusGroup {
  label: string;
  /** Returns the texts of the result's heading, or undefined where the usual ones serve. */
  wordVerdict(): import("./verdict.js").Verdict | undefined;
  /** Returns the group's log odds, from a logarithm for each outcome. */
  logOdds(logs: number[]): number;
}
