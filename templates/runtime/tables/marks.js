// Settles whether 1,200 and 1.200 are thousands or fractions: by the other numbers of their column, or else of the
// file. Python reads data by the same rules.
import { WITH_COMMA, WITH_POINT } from "../numbers.js";
import { sumOf } from "../sums.js";

/** A number among the signs of a limit, a currency or any unit, as in `>$1,200` and `1,200 lb`. */
const AMONG_SIGNS = /^[-+<>=≤≥($€£¥₹ ]*(\d[\d.,]*) ?(?:[\p{L}%°/)$€£¥₹]\S*)?$/u;

/**
 * Tells whether a number's one mark could be decimal or could group thousands.
 * @param {string} text Without its unit.
 */
function isAmbiguous(text) {
  return /^[-+−]?[1-9]\d{0,2}[.,]\d{3}$/.test(text);
}

/**
 * Returns the functions that settle one file's marks. `learn` must see every row before `respell` is called.
 * @param {string} separator
 * @param {(string | undefined)[]} units Of each column that has one.
 */
export function decimalMarks(separator, units) {
  // `lead` is how many more cells can be read only with a decimal point than only with a decimal comma.
  const columns = units.map(() => ({ lead: 0, ambiguous: 0, hasBoth: false, hasPadded: false, hasUndotted: false }));

  /** @param {string} cell @param {number} at */
  function withoutUnit(cell, at) {
    const text = cell.replace(units[at] ?? "", "").trim();
    return AMONG_SIGNS.exec(text)?.[1] ?? text;
  }

  /** @param {string} text An ambiguous number. @param {number} at Its column. */
  function settleMark(text, at) {
    const { lead, ambiguous, hasBoth, hasPadded, hasUndotted } = columns[at];
    const unsettled = text.replace(".", ",");
    const vote = lead || sumOf(columns.map((column) => Math.sign(column.lead)));
    if (!vote) return separator === ";" || (hasPadded && hasUndotted) ? unsettled : text;
    const decimal = vote > 0 ? "." : ",";
    if (text.includes(decimal)) return text.replace(",", ".");
    // A stray 1,5 must not turn a column of 1.125 into thousands.
    const isWeak = lead ? 4 * Math.abs(lead) < ambiguous && !hasBoth : decimal === "," && separator === ",";
    return isWeak ? unsettled : text.replace(/[.,]/, "");
  }

  return {
    /** @param {string} cell @param {number} at Its column. */
    isAmbiguous: (cell, at) => isAmbiguous(withoutUnit(cell, at)),

    /**
     * Notes the marks of a row.
     * @param {string[]} cells
     */
    learn(cells) {
      columns.forEach((column, at) => {
        const text = withoutUnit(cells[at] ?? "", at);
        const fitsPoint = WITH_POINT.test(text);
        const fitsComma = WITH_COMMA.test(text);
        if (!fitsPoint && !fitsComma) return;
        const hasDot = text.includes(".");
        column.lead += +fitsPoint - +fitsComma;
        if (fitsPoint && fitsComma && /[.,]/.test(text)) column.ambiguous++;
        column.hasBoth ||= hasDot && text.includes(",");
        column.hasPadded ||= hasDot && text.endsWith("0");
        column.hasUndotted ||= !hasDot;
      });
    },

    /**
     * Returns an ambiguous number with a plain decimal point. If nothing settles it, it is returned with a comma,
     * which `readNumber` refuses. Any other cell is returned as it is.
     * @param {string} cell
     * @param {number} at Its column.
     */
    respell(cell, at) {
      const text = withoutUnit(cell, at);
      return isAmbiguous(text) ? cell.replace(text, settleMark(text, at)) : cell;
    },
  };
}
