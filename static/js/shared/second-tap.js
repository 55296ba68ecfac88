// Ignores the second tap of a double tap, on every page. A tap that closely follows another is ignored if it presses
// the same control again, or if it lands near the first on a control that was not there before. A quick tap on anything
// that the person could already see goes through. A control that is meant to be tapped in quick succession, such as a
// stepper, says so with `data-repeats`. Checkboxes and toggle buttons need not.

const GAP_MS = 600;
const NEAR_PX = 48;
const MOVED_PX = 8;
const CONTROLS = "button, a[href], input, label, summary, dialog, [role=button]";
const REPEATING = "[data-repeats], [aria-pressed], input:not([type=submit]), label, summary, dialog";
const STORAGE_KEY = "last-tap";

/**
 * @typedef {object} Tap
 * @property {number} at
 * @property {{x: number, y: number} | null} point Null for a key.
 * @property {Element} [control] It is missing for a tap on the previous page.
 * @property {Map<Element, DOMRect>} [places] The controls that could be pressed just before the tap.
 */

/** @type {Tap | null} */
let last = null;

function placesOfControls() {
  const dialog = [...document.querySelectorAll("dialog[open]")].at(-1);
  const controls = dialog ? [dialog, ...dialog.querySelectorAll(CONTROLS)] : [...document.querySelectorAll(CONTROLS)];
  const shown = controls.filter((control) => control.checkVisibility?.() ?? true);
  return new Map(shown.map((control) => [control, control.getBoundingClientRect()]));
}

/**
 * @param {Tap} first
 * @param {Tap & {control: Element}} tap
 * @param {boolean} isByScript A hotkey names its button, so it cannot land on the wrong one.
 */
function isSecondTap(first, { at, point, control }, isByScript) {
  if (Math.abs(at - first.at) >= GAP_MS) return false;
  if (control === first.control) return !control.matches(REPEATING);
  if (isByScript) return false;
  const before = first.places?.get(control);
  if (!point || !first.point) return !point && !first.point && !before;
  if (Math.hypot(point.x - first.point.x, point.y - first.point.y) > NEAR_PX) return false;
  const now = control.getBoundingClientRect();
  return !before || Math.hypot(now.x - before.x, now.y - before.y) > MOVED_PX;
}

// The listener captures at the window, so it runs before any control's own.
addEventListener(
  "click",
  (event) => {
    const control = event.target instanceof Element && event.target.closest(CONTROLS);
    if (!control) return;
    // A label passes its click on to its field, and that is no new tap.
    if (last?.control instanceof HTMLLabelElement && last.control.control === control) return;
    // A busy page hears of a tap late, so the event's own time is used.
    const at = Date.now() - performance.now() + event.timeStamp;
    const tap = { at, point: event.detail ? { x: event.x, y: event.y } : null, control };
    if (last && isSecondTap(last, tap, !event.isTrusted)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else {
      last = { ...tap, places: placesOfControls() };
    }
  },
  { capture: true },
);

// A held Enter key presses once. Whoever types or moves the focus between two presses means both.
addEventListener(
  "keydown",
  (event) => {
    if (event.key === "Tab") last = null;
    const mayRepeat = event.target instanceof Element && event.target.matches("textarea, [data-repeats]");
    if (event.key !== "Enter" || !event.repeat || mayRepeat) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  },
  { capture: true },
);
addEventListener("input", (event) => event instanceof InputEvent && event.inputType && (last = null), { capture: true });

// A tap that loads another page is remembered there. Where storage is forbidden, each page starts afresh.
addEventListener("pagehide", () => {
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify(last && { at: last.at, point: last.point }));
  } catch {
    last = null;
  }
});

function recallTap() {
  try {
    last = JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "null");
  } catch {
    last = null;
  }
}

addEventListener("pageshow", ({ persisted }) => persisted && recallTap());
recallTap();

export {};
