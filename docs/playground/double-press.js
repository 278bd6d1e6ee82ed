// Makes a double press count once. A press often puts the next person's button under the finger,
// so for a moment afterwards the whole page ignores presses by touch, mouse or key.

const QUIET_MS = 400;
const RUN_MS = 250; // Presses that follow each other this closely are all one press.
const CONTROLS = "button, summary, a, [type=checkbox], [role=button], .pg-chip";
const MEANT_TO_REPEAT = ".stepper-controls *, [role=tab]";
const TYPED_IN = "textarea, [type=text], [type=number]";

const playground = document.getElementById("pg");
let quietUntil = 0;
let beganTooSoon = false;
let timer;

function quietFor(duration, from) {
  quietUntil = Math.max(quietUntil, from + duration);
  playground.dataset.quiet = "";
  clearTimeout(timer);
  timer = setTimeout(() => delete playground.dataset.quiet, quietUntil - performance.now() + 1);
}

/** Ignore presses for a moment. Call this when new controls appear where a press may land. */
export function ignorePressesBriefly() {
  quietFor(QUIET_MS, performance.now());
}

// An event's own time is used, since a busy page may hear of a press long after it was made.
const isTooSoon = (event) => event.timeStamp < quietUntil;

function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
  quietFor(RUN_MS, event.timeStamp);
}

function onKey(event) {
  if (!["Enter", " "].includes(event.key) || event.target.matches(MEANT_TO_REPEAT)) return;
  beganTooSoon = false;
  if (event.target.matches(TYPED_IN) || !playground.contains(event.target)) return;
  if (event.repeat || isTooSoon(event)) swallow(event);
}

function onClick(event) {
  const tooSoon = beganTooSoon || isTooSoon(event);
  beganTooSoon = false;
  if (event.target.matches("[type=file]")) return; // A button of ours has passed its press on.
  if (tooSoon) return swallow(event);
  const control = event.target.closest(CONTROLS);
  if (playground.contains(control) && !control.matches(MEANT_TO_REPEAT)) ignorePressesBriefly();
}

export function ignoreDoublePresses() {
  const first = { capture: true };
  addEventListener("pointerdown", (event) => (beganTooSoon = isTooSoon(event)), first);
  // Or the second press would select a word, or move the focus from the next thing to do.
  addEventListener("mousedown", (event) => beganTooSoon && event.preventDefault(), first);
  addEventListener("keydown", onKey, first);
  addEventListener("click", onClick, first);
}
