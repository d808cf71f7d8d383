// A double click or tap acts once, whatever has come to lie under the pointer by its second half.
// A control that is tapped in runs, such as a die of the tray, says so with `data-repeats`.

const ECHO_MILLISECONDS = 400;
const MOUSE_PIXELS = 6;
const FINGER_PIXELS = 32;
const CONTROLS = "button, summary, a, select, .button, .tick, [role=option], #toast p";

/** @type {{at: number, x: number, y: number, control: Element | null} | null} */
let lastTap = null;
let lastKeyAt = -Infinity;
let reach = MOUSE_PIXELS;
/** Whether the click that follows belongs to the press before. */
let isEcho = false;

/** A tap sends this too. @param {MouseEvent} event */
function pressed(event) {
  if (event.button) return;
  const target = /** @type {Element} */ (event.target);
  // The dialog itself is hit only on its backdrop, which closes it.
  const control = target.matches("dialog") ? target : target.closest(CONTROLS);
  const { timeStamp: at, clientX: x, clientY: y } = event;
  const last = lastTap;
  isEcho =
    last !== null &&
    (event.detail > 1 || at - last.at < ECHO_MILLISECONDS) &&
    Math.hypot(x - last.x, y - last.y) <= reach &&
    Boolean(control ?? last.control) &&
    !(control === last.control && control?.hasAttribute("data-repeats"));
  lastTap = { at, x, y, control: isEcho && last ? last.control : control };
  if (isEcho) swallow(event);
}

/** @param {KeyboardEvent} event */
function keyPressed({ key, repeat, target, timeStamp }) {
  const element = /** @type {Element} */ (target);
  const acts = key === "Enter" || (key === " " && element.matches(CONTROLS));
  const isSoon = repeat || timeStamp - lastKeyAt < ECHO_MILLISECONDS;
  isEcho = acts && isSoon && !element.matches("[data-repeats], textarea");
  lastKeyAt = acts ? timeStamp : -Infinity;
  lastTap = null;
}

/** @param {MouseEvent} event */
function clicked(event) {
  if (isEcho) swallow(event);
  isEcho = false;
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {PointerEvent} event */
function touched({ pointerType }) {
  reach = pointerType === "mouse" ? MOUSE_PIXELS : FINGER_PIXELS;
}

addEventListener("pointerdown", touched, true);
addEventListener("mousedown", pressed, true);
addEventListener("keydown", keyPressed, true);
addEventListener("click", clicked, true);
// What follows typing is a new act, however soon it comes. What a button wrote was not typed.
addEventListener(
  "input",
  ({ target, isTrusted }) => {
    if (isTrusted && !(/** @type {Element} */ (target).matches("[type=checkbox]")))
      [lastTap, lastKeyAt] = [null, -Infinity];
  },
  true,
);
