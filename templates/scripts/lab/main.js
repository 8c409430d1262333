// Opens the lab.

import { initChallengePanel } from "./challenge-panel.js";
import { createDataPanel } from "./data-panel.js";
import { createFitPanel } from "./fit-panel.js";
import { Lab } from "./lab.js";
import { initLineChart } from "./line-chart.js";
import { fromFields } from "./link.js";
import { lesson } from "./page.js";
import { initPastePanel } from "./paste-panel.js";
import { initPlaybackControls } from "./playback-controls.js";
import { initRunCharts } from "./run-charts.js";
import { persistValue } from "./session.js";
import { initSettingsPanel } from "./settings-panel.js";
import { initStatusPanel } from "./status-panel.js";
import { createStepPanel } from "./step-panel.js";
import * as toolbar from "./toolbar.js";
import { UrlSync } from "./url-sync.js";
import { Views } from "./views.js";

const lab = new Lab(fromFields(lesson.presets.lesson, lesson.programs), lesson.programs);
const views = new Views(lab);
const address = new UrlSync(lab, (anchor) => views.reveal(anchor));
const data = createDataPanel(lab, address.lesson, initPastePanel(lab, address));

initLineChart(lab);
initRunCharts(lab);
initPlaybackControls(lab);
initStatusPanel(lab, () => {
  views.open("pane", "data");
  data.focusInvalidCell();
});
initSettingsPanel(lab);
toolbar.initPresetButtons(lab, address);
toolbar.initCopyButton(lab, address);
initChallengePanel(lab, address, views);
views.panes = { working: createStepPanel(lab.state), data: data.draw, fit: createFitPanel(lab) };
const drawUndo = toolbar.initUndoButtons(lab);

views.container.hidden = false;
toolbar.initStandaloneMode();
toolbar.initKeyboard(lab);
const pane = persistValue("pane", () => views.pane);
if (address.open() && pane) views.open("pane", pane);
drawUndo();
