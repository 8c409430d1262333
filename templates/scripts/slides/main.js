// Shows a lecture one slide, and one line, at a time.

import { shrinkToFit } from "./fitting.js";

const slides = [...document.querySelectorAll(".sw-slide")];
/** @param {Element} slide */
const listLines = (slide) => [...slide.querySelectorAll(".sw-reveal li")];

// Every state of the lecture, in order. A slide opens with its first line showing.
const states = slides.flatMap((slide, slideIndex) =>
  Array.from({ length: listLines(slide).length || 1 }, (_, line) => ({ slideIndex, line })),
);
let currentIndex = 0;

/** @param {number} stateIndex */
function showState(stateIndex) {
  currentIndex = Math.max(0, Math.min(states.length - 1, stateIndex));
  const { slideIndex, line } = states[currentIndex];
  for (const slide of slides) slide.ariaCurrent = slide === slides[slideIndex] ? "step" : null;
  listLines(slides[slideIndex]).forEach((item, index) =>
    item.classList.toggle("sw-waiting", index > line),
  );
  document.body.classList.remove("sw-blank");
  history.replaceState(null, "", `#${slideIndex + 1}`);
}

function showSlideFromHash() {
  showState(states.findIndex(({ slideIndex }) => `#${slideIndex + 1}` === location.hash));
}

const showNext = () => showState(currentIndex + 1);
const showPrevious = () => showState(currentIndex - 1);
const toggleBlank = () => document.body.classList.toggle("sw-blank");

// Clickers send Page Down and Page Up, or arrows, and a full stop or B to blank the screen.
/** @type {Record<string, () => unknown>} */
const KEY_HANDLERS = {
  arrowright: showNext,
  arrowdown: showNext,
  pagedown: showNext,
  enter: showNext,
  " ": showNext,
  arrowleft: showPrevious,
  arrowup: showPrevious,
  pageup: showPrevious,
  backspace: showPrevious,
  home: () => showState(0),
  end: () => showState(Infinity),
  b: toggleBlank,
  ".": toggleBlank,
  f: () =>
    document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen(),
};

addEventListener("keydown", (event) => {
  const action = KEY_HANDLERS[event.key.toLowerCase()];
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
});
document.addEventListener("click", (event) =>
  event.clientX < innerWidth / 5 ? showPrevious() : showNext(),
);
addEventListener("hashchange", showSlideFromHash);

document.body.classList.add("sw-showing");
showSlideFromHash();
const fitAllSlides = () => document.querySelectorAll("div.sw-words").forEach(shrinkToFit);
fitAllSlides(); // This also starts the maths font loading.
document.fonts.ready.then(fitAllSlides);
addEventListener("resize", fitAllSlides);
