/**
 * Makes an element's content match another's, keeping the nodes that it can: focus, a press and a screen reader's
 * place all belong to a node. Children are matched by id, or else by position.
 * @param {Element} old
 * @param {ParentNode} fresh
 */
export function morph(old, fresh) {
  const focused = document.activeElement;
  morphChildren(old, fresh);
  // A node that changes places is taken out of the page for a moment, and so loses the focus.
  if (focused instanceof HTMLElement && focused !== document.activeElement) focused.focus({ preventScroll: true });
}

/** @type {typeof morph} */
function morphChildren(old, fresh) {
  const ids = new Set([...fresh.children].map((child) => child.id));
  for (const child of [...old.children]) if (child.id && !ids.has(child.id)) child.remove();

  const wanted = [...fresh.childNodes].filter(matters);
  for (const node of [...old.childNodes]) if (!matters(node)) node.remove();
  wanted.forEach((node, place) => {
    const here = old.childNodes[place] ?? null;
    const id = idOf(node);
    const twin = id ? [...old.children].find((child) => child.id === id) : here && !idOf(here) && here;
    if (!twin || twin.nodeName !== node.nodeName) return void old.insertBefore(node, here);
    if (twin !== here) old.insertBefore(twin, here);
    if (twin instanceof Element && node instanceof Element) {
      copyAttributes(twin, node);
      morphChildren(twin, node);
    } else if (twin.nodeValue !== node.nodeValue) twin.nodeValue = node.nodeValue;
  });
  while (old.childNodes.length > wanted.length) old.lastChild?.remove();
}

/** @param {Node} node */
const idOf = (node) => (node instanceof Element ? node.id : "");

/**
 * Whether a node is more than a template's indentation.
 * @param {Node} node
 */
const matters = (node) => node instanceof Element || !/^\s*\n\s*$/.test(node.nodeValue ?? "");

/**
 * @param {Element} old
 * @param {Element} fresh
 */
function copyAttributes(old, fresh) {
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
}
