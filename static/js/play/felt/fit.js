/** @import {Box} from "./geometry.js" */

/**
 * @param {HTMLElement} element
 * @param {Box} box
 */
export function putAt(element, { x, y, width, height }) {
  const [left, top] = [Math.round(x), Math.round(y)];
  Object.assign(element.style, { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` });
}

/**
 * Shrinks an element's type until its content fits. Its CSS multiplies the font size by `--fit`.
 * @param {HTMLElement} element
 * @param {number} [least]
 * @returns {boolean} Whether it fits.
 */
export function shrinkToFit(element, least = 0.6) {
  for (let percent = 100; percent >= 100 * least; percent -= 5) {
    element.style.setProperty("--fit", String(percent / 100));
    if (element.scrollWidth <= element.clientWidth && element.scrollHeight <= element.clientHeight + 1) return true;
  }
  return false;
}
