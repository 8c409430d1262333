// The run's status, visible and announced, with a button for any suggestion.

import { fromFloat } from "../numbers/decimal.js";
import { formatDecimal, formatFloatForInput, formatReadout } from "../numbers/formats.js";
import { setAttribute } from "../parts/dom.js";
import { getPart, nameParameters, renderOutputs } from "./page.js";
import { computeStatus } from "./status.js";

/** @import { Lab } from "./lab.js" */
/** @import { Status } from "./status.js" */

/** @param {Lab} lab @param {() => void} focusInvalidCell */
export function initStatusPanel(lab, focusInvalidCell) {
  const container = getPart("bench");
  const suggestionButton = getPart("cure", HTMLButtonElement);
  let timer = 0;

  /** @returns {Status} */
  function getCurrentStatus() {
    if (!lab.inputError) return computeStatus(lab.state);
    const inData = ["x", "y"].includes(lab.inputError.field);
    return { state: "waiting", detail: "", suggestion: inData ? "rows" : undefined };
  }

  suggestionButton.onclick = () => {
    const { suggestion, rate = 0 } = getCurrentStatus();
    if (suggestion === "rows") return focusInvalidCell();
    if (suggestion === "standardize") lab.standardize(true);
    else lab.update({ rate: formatFloatForInput(rate), step: 0 });
    getPart("play").focus({ preventScroll: true }); // This button has just gone.
  };

  lab.listeners.push(({ run, step, iteration }) => {
    const { state, detail, values, suggestion, rate = 0 } = getCurrentStatus();
    const loss = formatReadout(iteration.loss);
    const explanation = lab.inputError?.userMessage ?? {
      messageKey: detail,
      values: { ...values, optimizer: run.config.program.title },
    };
    setAttribute(container, "data-state", state);
    suggestionButton.hidden = !suggestion;
    renderOutputs({
      status: [{ messageKey: state }],
      detail: [explanation],
      cure: suggestion
        ? [{ messageKey: `cure-${suggestion}`, values: { rate: formatDecimal(fromFloat(rate)) } }]
        : [],
      iteration: [{ messageKey: "iterations", values: { count: step } }],
      loss,
    });

    // Debounced, so that a screen reader announces only the final state.
    const parameters = nameParameters(iteration.line.map(formatReadout));
    const numbers = { messageKey: "spoken", values: { count: step, loss, ...parameters } };
    const summary = lab.inputError ? [explanation] : [numbers, explanation];
    const announcement = lab.playing ? [{ messageKey: "playing" }] : summary;
    clearTimeout(timer);
    timer = setTimeout(() => renderOutputs({ speech: announcement }), 250);
  });
}
