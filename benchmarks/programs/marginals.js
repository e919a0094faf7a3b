// marginals.js SCRIPT EVIDENCE: the time for all marginals of one case.
const { read, report } = require("./timing.js");

const named = ([first]) =>
  Object.fromEntries(Object.entries(first).flatMap(([node, states]) => Object.entries(states).map(([state, p]) => [`${node}=${state}`, p])));

report(require(process.argv[2]).marginals, read(process.argv[3]), named);
