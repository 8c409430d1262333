// An animated, fractional position in a sequence of steps.

export const prefersReducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export class StepAnimation {
  /** @param {Element} root It stops if this leaves the page, as under instant navigation.
   * @param {(position: number) => void} draw */
  constructor(root, draw) {
    this.root = root;
    this.draw = draw;
    this.position = 0;
    this.frame = 0;
  }

  get moving() {
    return this.frame !== 0;
  }

  /** @param {number} position */
  jumpTo(position) {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    this.draw((this.position = position));
  }

  /** With reduced motion it shows only whole steps.
   * @param {number} end @param {number} stepTime In milliseconds. */
  animateTo(end, stepTime) {
    const [from, startTime] = [this.position, performance.now()];
    const renderFrame = () => {
      const position = from + (performance.now() - startTime) / stepTime;
      const visiblePosition = prefersReducedMotion() ? Math.floor(position) + 1 : position;
      if (visiblePosition >= end || !this.root.isConnected) return this.jumpTo(end);
      this.frame = requestAnimationFrame(renderFrame);
      this.draw((this.position = visiblePosition));
    };
    renderFrame();
  }
}
