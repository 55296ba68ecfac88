/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * Makes an element. Strings become text, never markup. An attribute or child that is false or null is left out, and
 * a function under a name such as `onclick` becomes a listener.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes | null} [attributes]
 * @param {...(Child | Child[])} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (typeof value === "boolean" && !name.startsWith("aria-")) element.toggleAttribute(name, value);
    else if (value != null) element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * Replaces an element's children, by the rules of `el`.
 * @param {Element} element
 * @param {...(Child | Child[])} children
 */
export function fill(element, ...children) {
  const present = children.flat().filter((child) => child !== false && child != null);
  element.replaceChildren(...present.map((child) => (child instanceof Node ? child : String(child))));
}

/**
 * Like `interpolate`, for a translated sentence that holds elements.
 * @param {string} text
 * @param {Record<string, Child | Child[]>} values
 * @returns {Child[]}
 */
export const interpolateNodes = (text, values) => text.split(/%\((\w+)\)s/).flatMap((part, index) => (index % 2 ? values[part] : part || []));

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...Node} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * An element that the page's template is known to hold.
 * @template {Element} [Kind=HTMLElement]
 * @param {string} id
 * @param {new () => Kind} [kind]
 * @returns {Kind}
 */
export function byId(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof (kind ?? HTMLElement))) throw new Error(`The page has no #${id} of the right kind.`);
  return /** @type {Kind} */ (/** @type {Element} */ (element));
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Refills an element only when the facts behind it have changed, so that focus, presses and animations survive.
 * If a control with `data-name` had the focus, the new control of that name gets it.
 * @param {Element} element
 * @param {unknown} facts
 * @param {() => Child | Child[]} draw
 */
export function refill(element, facts, draw) {
  const key = JSON.stringify([facts]);
  if (drawnFrom.get(element) === key) return false;
  drawnFrom.set(element, key);
  const name = element.contains(document.activeElement) && document.activeElement?.getAttribute("data-name");
  fill(element, draw());
  if (name) /** @type {HTMLElement | null} */ (element.querySelector(`[data-name="${CSS.escape(name)}"]`))?.focus();
  return true;
}

/**
 * Makes a button that ignores presses until its work is done, so that a slow answer does not get a command sent twice.
 * @param {string} label
 * @param {() => unknown} work
 * @param {string} [look]
 * @param {string} [name] What `refill` knows it by, if its label may change.
 */
export function button(label, work, look = "", name = label) {
  let isBusy = false;
  const onclick = async () => {
    if (isBusy) return;
    isBusy = true;
    await work();
    isBusy = false;
  };
  return el("button", { class: `button ${look}`, type: "button", "data-name": name, onclick }, label);
}

/**
 * Sets an element's text, and returns whether that changed it.
 * @param {Element} element
 * @param {string | null | undefined} text
 */
export const setText = (element, text) => refill(element, text, () => text);
