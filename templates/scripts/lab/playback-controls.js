// The playback buttons.

import { bindButton, renderOutputs, signal } from "./page.js";

/** @import { Lab } from "./lab.js" */

/** @param {Lab} lab */
export function initPlaybackControls(lab) {
  const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  let timer = 0;

  /** Starts slowly and accelerates, so that long runs finish in reasonable time. */
  function playNextFrame() {
    const { run, step } = lab.state;
    const next = run.findStopStep(
      step,
      step + 1 + Math.floor(step / (reducedMotion.matches ? 4 : 30)),
    );
    const playing = !run.isFinished(next) && run.advanceTo(next + 1) > next;
    // One Undo reverts a whole playback, including slider changes during it.
    lab.update({ step: next }, { gesture: lab.gesture || "play", playing, typing: lab.typing });
    const delayMs = reducedMotion.matches ? 1000 : Math.max(50, 450 - 25 * step);
    timer = setTimeout(() => lab.playing && !signal.aborted && playNextFrame(), delayMs);
  }

  const setBackEnabled = bindButton("back", () => lab.update({ step: lab.state.step - 1 }));
  const setStepEnabled = bindButton("step", () => lab.update({ step: lab.state.step + 1 }));
  const setFinishEnabled = bindButton("finish", () =>
    lab.update({ step: lab.state.run.findStopStep(lab.state.step) }),
  );
  const setResetEnabled = bindButton("reset", () => lab.update({ step: 0 }));
  const setPlayEnabled = bindButton("play", () => {
    clearTimeout(timer);
    lab.endGesture();
    if (lab.playing) lab.update({});
    else playNextFrame();
  });

  lab.listeners.push(({ run, step }) => {
    const canStep = !lab.inputError && run.advanceTo(step + 1) > step;
    const canContinue = canStep && !run.isFinished(step);
    setBackEnabled(!lab.inputError && step > 0);
    setResetEnabled(!lab.inputError && step > 0);
    setStepEnabled(canStep);
    setFinishEnabled(canContinue);
    setPlayEnabled(canContinue || lab.playing);
    renderOutputs({ play: [{ messageKey: lab.playing ? "pause" : "play" }] });
  });
}
