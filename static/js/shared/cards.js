// Cards are drawn as paths, ranks too, so they look the same whatever fonts a device has. They need cards.css.
import { el, svg } from "./dom.js";
import { gettext, interpolate, pgettext } from "./gettext.js";

/** @type {Record<string, [name: string, stroke: string]>} In a box of 16 by 22. */
const RANKS = {
  2: [pgettext("card rank", "Two"), "M1 6c0-4 3-6 7-6s7 2.3 7 6c0 6-14 9-14 16h14.5"],
  3: [pgettext("card rank", "Three"), "M1.5 4C2.5 1.3 5 0 8 0c4 0 6.5 2 6.5 5.2S11.5 10.5 7 10.5c5 0 8 2 8 5.7S12 22 8 22c-3.5 0-6-1.5-7-4.5"],
  4: [pgettext("card rank", "Four"), "M12 22V0L0 16h16.5"],
  5: [pgettext("card rank", "Five"), "M14 0H3L2 10.5C3.5 8.8 5.7 8 8 8c4.3 0 7 2.8 7 7s-3 7-7.2 7c-3.3 0-5.8-1.5-6.8-4.3"],
  6: [pgettext("card rank", "Six"), "M13.8 3c-1.1-2-3-3-5.3-3C3.5 0 1 4.5 1 12v3a7 7 0 0 0 14 0 7 6.3 0 0 0-14 0"],
  7: [pgettext("card rank", "Seven"), "M1 0h14L5.5 22"],
  8: [pgettext("card rank", "Eight"), "M8 10A6 5 0 0 1 8 0a6 5 0 0 1 0 10 7 6 0 0 0 0 12 7 6 0 0 0 0-12"],
  9: [pgettext("card rank", "Nine"), "M2.2 19c1.1 2 3 3 5.3 3 5 0 7.5-4.5 7.5-12V7A7 7 0 0 0 1 7a7 6.3 0 0 0 14 0"],
  T: [pgettext("card rank", "Ten"), "M-1.5 2.5 1.5 0v22M12.5 0c-3.7 0-5 4-5 11s1.3 11 5 11 5-4 5-11-1.3-11-5-11z"],
  J: [pgettext("card rank", "Jack"), "M13 0v15c0 5-2.5 7-6 7s-6-2-6-6"],
  Q: [pgettext("card rank", "Queen"), "M8 0C2.5 0 0 4.5 0 11s2.5 11 8 11 8-4.5 8-11S13.5 0 8 0zM9 15l7.5 8.5"],
  K: [pgettext("card rank", "King"), "M1.5 0v22M15 0 1.5 13.5M6.5 9l9 13"],
  A: [pgettext("card rank", "Ace"), "M0 22 8 0l8 22M3 15.5h10"],
};

/** @type {Record<string, [className: string, symbol: string, shape: string]>} In a box of 20 by 20. */
const SUITS = {
  s: [
    "spades",
    "♠",
    "M10 0C7.5 4 .8 7.3.8 12.2c0 4.6 5.7 5.7 8.3 2-.2 2.6-1.1 4.4-2.8 5.8h7.4c-1.7-1.4-2.6-3.2-2.8-5.8 2.6 3.7 8.3 2.6 8.3-2C19.2 7.3 12.5 4 10 0z",
  ],
  h: ["hearts", "♥", "M10 19.6C7.5 15.5.3 11.6.3 6.1.3 0 8.3-1 10 5c1.7-6 9.7-5 9.7 1.1 0 5.5-7.2 9.4-9.7 13.5z"],
  d: ["diamonds", "♦", "M10-.3Q13.6 5.5 18.5 10 13.6 14.5 10 20.3 6.4 14.5 1.5 10 6.4 5.5 10-.3z"],
  c: [
    "clubs",
    "♣",
    "M7.2 8.1a4.5 4.5 0 1 1 5.6 0 4.5 4.5 0 1 1-1.9 5.5c.2 3 1.1 5 2.8 6.4H6.3c1.7-1.4 2.6-3.4 2.8-6.4A4.5 4.5 0 1 1 7.2 8.1z",
  ],
};

/** @type {Record<string, string>} By suit. */
const NAMES = {
  s: gettext("%(rank)s of spades"),
  h: gettext("%(rank)s of hearts"),
  d: gettext("%(rank)s of diamonds"),
  c: gettext("%(rank)s of clubs"),
};

const STAR = "M10 0l2.9 6.7 7.1.7-5.4 4.8 1.6 7.2-6.2-3.8-6.2 3.8 1.6-7.2L0 7.4l7.1-.7z";
const CAP = "M3 16C3 11 2 9 0 9c2-4 6-2 7 2 0-4 1-8 3-10 2 2 3 6 3 10 1-4 5-6 7-2-2 0-3 2-3 7zM3 17.5h14V20H3z";

/** @param {string} code */
const isJoker = (code) => code.startsWith("Jo");

/**
 * A card's name for a screen reader, such as "Ace of spades".
 * @param {string} code
 */
export function cardName(code) {
  if (isJoker(code)) return gettext("Joker");
  return code[0] in RANKS ? interpolate(NAMES[code[1]], { rank: RANKS[code[0]][0] }) : gettext("Face-down card");
}

/**
 * A card in a line of text, as in "A♠".
 * @param {string} code
 */
export function cardText(code) {
  const suit = SUITS[code[1]];
  const text = suit ? code[0].replace("T", "10") + suit[1] : isJoker(code) ? gettext("Joker") : "?";
  return el("span", { class: `card-text ${suit?.[0] ?? ""}`, role: "img", "aria-label": cardName(code) }, text);
}

/**
 * A card, as wide as the CSS variable `--card`.
 * @param {string} code Such as `As`, `Th` or `Jo1`; `??` gives a back.
 */
export function cardElement(code) {
  const kind = isJoker(code) ? "joker" : (SUITS[code[1]]?.[0] ?? "back");
  const picture = svg(
    "svg",
    { viewBox: "0 0 50 70", "aria-hidden": "true" },
    ...(kind === "back" ? back() : face(code)),
  );
  return el("span", { class: `card ${kind}`, role: "img", "aria-label": cardName(code), "data-card": code }, picture);
}

/** @param {string} code */
function face(code) {
  const pip = isJoker(code) ? CAP : SUITS[code[1]][2];
  const rank = isJoker(code)
    ? svg("path", { d: STAR, transform: "translate(3 6) scale(1.1)" })
    : svg("path", { class: "rank", d: RANKS[code[0]][1], transform: "translate(6.5 6.5) scale(.95)" });
  return [
    rank,
    svg("path", { class: "index-pip", d: pip, transform: "translate(5 32) scale(.9)" }),
    svg("path", { class: "pip", d: pip, transform: "translate(15.5 34.5) scale(1.5)" }),
  ];
}

function back() {
  return [
    svg("rect", { x: 3, y: 3, width: 44, height: 64, rx: 3.5 }),
    svg("path", { class: "lattice", d: "M25 11 41 35 25 59 9 35zM25 20l10 15-10 15-10-15z" }),
    svg("path", { class: "gem", d: "M25 29l4 6-4 6-4-6z" }),
  ];
}
