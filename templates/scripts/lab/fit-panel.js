// Each point's error, the loss beside the average error, and the best line beside this one.

import { formatDecimal, formatLine, formatReadout } from "../numbers/formats.js";
import { setText } from "../parts/dom.js";
import { compileFormulas } from "../steps/evaluate.js";
import { computeLineDigits } from "./dataset.js";
import { bindButton, catalog, lesson, nameParameters, queryAll, renderOutputs } from "./page.js";
import { Pager } from "./pager.js";

/** @import { QuadraticLoss } from "../descent/quadratic-loss.js" */
/** @import { Message } from "../parts/messages.js" */
/** @import { Dataset } from "./dataset.js" */
/** @import { Lab } from "./lab.js" */
/** @import { LabState } from "./state.js" */

const COLUMNS = ["prediction.i", "error.i", "square.i"];

/** Each point's COLUMNS, from the program's formulas. @param {LabState} labState */
function evaluateRows({ data, run: { config }, iteration: { line } }) {
  const { mean, sd, xs, ys } = data;
  const inputKeys = ["x.i", "y.i", ...config.program.parameters];
  const evaluateRow = compileFormulas(config.trees, { mean, sd }, inputKeys, COLUMNS);
  return xs.map((x, i) => {
    const [prediction, error, square] = evaluateRow([x, ys[i]], line);
    // Far from x = 0 the prediction's terms cancel, and leave round-off of the bias's magnitude.
    const isRoundOff = Math.abs(error) < 2 * Number.EPSILON * (Math.abs(line[1]) + Math.abs(ys[i]));
    return isRoundOff ? [prediction, 0, 0] : [prediction, error, square];
  });
}

/** @param {number[]} residuals Each prediction − actual. @param {number} ridge */
function classifyResiduals(residuals, ridge) {
  const [isHigh, isLow] = [Math.max(...residuals) > 0, Math.min(...residuals) < 0];
  if (isHigh) return isLow ? "misses-cancel" : "misses-high";
  if (isLow) return "misses-low";
  return ridge ? "misses-none-penalised" : "misses-none";
}

/** @param {Dataset} data @param {QuadraticLoss} quadraticLoss @returns {Message} */
function describeBestLine(data, quadraticLoss) {
  const { best, meanX, meanY, sxx, n } = quadraticLoss.moments;
  if (!sxx) return { messageKey: "no-best", values: { count: n, height: formatReadout(meanY) } };
  const significantDigits = computeLineDigits({ n, meanX: meanX + data.mean / data.sd, sxx });
  const values = {
    inX: formatLine(data.unscaleLine(best), "x", significantDigits),
    inZ: formatLine(best, "z"),
  };
  return { messageKey: data.scaling ? "best-in-z" : "best", values };
}

/** Returns the panel's render function. @param {Lab} lab */
export function createFitPanel(lab) {
  const sign = lesson.flipped ? -1 : 1;
  const pager = new Pager("errors", () => draw(lab.state));
  const lossNames = queryAll("[data-loss]");
  const setJumpEnabled = bindButton("jump", () => lab.jumpToBestLine());

  /** @param {LabState} labState */
  function draw(labState) {
    const { data, run, setup, iteration } = labState;
    const { best, sxx } = run.quadraticLoss.moments;
    const { ridge } = run.config;
    const results = evaluateRows(labState);
    const residuals = results.map(([, error]) => sign * error);
    pager.draw(results.length, (row, i) => {
      const inputTexts = [data.points[i].x, data.points[i].y].map(formatDecimal);
      const texts = [...inputTexts, ...results[i].map(formatReadout)];
      texts.forEach((text, cell) => setText(row.cells[cell], text));
    });
    for (const name of lossNames) name.hidden = name.dataset.loss !== setup.loss;
    setJumpEnabled(sxx > 0);
    const bestTexts = best.map((x) => (sxx ? formatReadout(x) : catalog.formatText("not-unique")));
    const [slope] = data.moments.best;
    const shrinkageMessages =
      ridge && slope ? [{ messageKey: "shrunk", values: { slope: formatReadout(slope) } }] : [];
    renderOutputs({
      "average-error": formatReadout(sign * run.quadraticLoss.computeOffsets(iteration.line)[1]),
      why: [{ messageKey: classifyResiduals(residuals, ridge) }],
      ...nameParameters(iteration.line.map(formatReadout)),
      ...nameParameters(bestTexts, "best-"),
      "best-loss": formatReadout(run.quadraticLoss.minLoss),
      "best-line": [describeBestLine(data, run.quadraticLoss), ...shrinkageMessages],
      "best-name": [{ messageKey: ridge ? "ridge" : "least-squares" }],
      penalty: ridge ? [{ messageKey: "with-penalty" }] : [],
    });
  }
  return draw;
}
