// The list of challenges, and the goal of the active one.

import { setAttribute } from "../parts/dom.js";
import { gradeChallenge, getBaseChallenge } from "./challenges.js";
import { fromFields } from "./link.js";
import { computeState } from "./state.js";
import { bindButton, lesson, queryAll, getPart, renderOutputs } from "./page.js";
import { persistValue } from "./session.js";

/** @import { UrlSync } from "./url-sync.js" */
/** @import { Lab } from "./lab.js" */
/** @import { Views } from "./views.js" */

/** @param {Lab} lab @param {UrlSync} address @param {Views} views */
export function initChallengePanel(lab, address, views) {
  const { challenges, programs } = lesson;
  const goal = getPart("goal");
  const initialStates = new Map(
    Object.entries(challenges).map(([name, fields]) => [
      name,
      computeState(fromFields(fields, programs), programs),
    ]),
  );
  const links = queryAll("[data-challenge]");
  /** @type {Set<string>} */
  const met = new Set(persistValue("met", () => [...met]));

  for (const link of links) {
    link.onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      event.stopPropagation(); // Or instant navigation would follow the link too.
      address.openPreset(challenges[link.dataset.challenge ?? ""]);
      views.open("pane", "descent");
      views.open("picture", "line");
      views.container.scrollIntoView({ block: "nearest" });
      goal.focus({ preventScroll: true });
    };
  }
  bindButton("leave", () => {
    lab.update({ challenge: "" });
    getPart("step").focus({ preventScroll: true });
  });

  lab.listeners.push(() => {
    const { challenge } = lab.setup;
    const initialState = initialStates.get(getBaseChallenge(challenge));
    goal.hidden = !initialState;
    if (initialState) {
      const { stage, userMessage: message } = gradeChallenge(lab, initialState);
      if (stage === "met") met.add(getBaseChallenge(challenge));
      setAttribute(goal, "data-stage", stage);
      renderOutputs({ goal: [message] });
    }
    for (const link of links) setAttribute(link, "data-met", met.has(link.dataset.challenge ?? ""));
  });
}
