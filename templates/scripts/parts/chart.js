// What the charts share: each is given a scene, and paints it whenever it has a size.

import { Axes } from "./axes.js";

/** @template Scene */
export class Chart {
  /** @param {HTMLElement} element */
  constructor(element) {
    this.axes = new Axes(element, () => this.draw());
    /** @type {Scene | undefined} */
    this.scene = undefined;
  }

  /** A hidden chart is not painted until it appears. */
  draw(scene = this.scene) {
    this.scene = scene;
    if (scene && this.axes.size.width) this.paint(scene);
  }

  /** Each kind of chart has its own. @abstract @type {(scene: Scene) => void} */
  paint() {}
}
