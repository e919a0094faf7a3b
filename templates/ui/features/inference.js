// Has a network choose its next question by what each outcome predicts, given the answers so far.
import { inferTables } from "../../runtime/analysis/gain.js";

/**
 * Makes the next question use tables that the network infers from the answers so far.
 * @type {Feature}
 */
export function inferenceFeature(app) {
  app.gainMethods.inferTables = inferTables;
}
