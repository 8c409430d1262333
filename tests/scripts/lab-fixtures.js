// A lab with no page.

import { Lab } from "../../templates/scripts/lab/lab.js";
import { fromFields } from "../../templates/scripts/lab/link.js";
import { loadFixtures } from "./fixtures.js";

export const [LESSON] = loadFixtures("get_lab");

export function createLab(xs, ys, fields = {}, mark = ".", programs = LESSON.programs) {
  const defaults = { v: 1, loss: "mse", rate: 0.01, w: 0, b: 0 };
  const entries = Object.entries({ ...defaults, x: xs, y: ys, n: xs.length, ...fields });
  const texts = Object.fromEntries(entries.map(([name, value]) => [name, `${value}`]));
  return new Lab(fromFields(texts, programs, mark), programs);
}

export const runToEnd = (lab) => lab.update({ step: lab.state.run.findStopStep(lab.state.step) });
