import { cardElement } from "./cards.js";
import { fill } from "./dom.js";

const CARD = /jo[12]|\?\?|(?:10|[2-9tjqka])[cdhs♣♦♥♠]/gi;

/**
 * The cards that a text names, or null for anything else, such as a range. This is only a preview; the server checks the text.
 * @param {string} text
 */
export function readCards(text) {
  if (/[^\s,\p{Variation_Selector}]/u.test(text.replace(CARD, ""))) return null;
  if (text.split(",").filter((part) => part.match(CARD)?.length === 2).length > 1) return null;
  return (text.match(CARD) ?? []).map((card) => {
    const plain = card.replace("10", "T").replace(/[♣♦♥♠]/, (symbol) => "cdhs"["♣♦♥♠".indexOf(symbol)]);
    return plain[0].toUpperCase() + plain.slice(1).toLowerCase();
  });
}

/**
 * Turns the text of each `data-cards` into pictures.
 * @param {ParentNode} root
 */
export function drawCardRuns(root) {
  for (const run of root.querySelectorAll("[data-cards]")) {
    const cards = readCards(run.getAttribute("data-cards") ?? "");
    if (cards) fill(run, cards.map(cardElement));
  }
}
