// The sheet from which cards are picked. It keeps no state: it reads and writes the form's text fields.
import { readCards } from "../shared/card-lists.js";
import { cardElement, cardName } from "../shared/cards.js";
import { byId, el, fill } from "../shared/dom.js";
import { gettext, interpolate } from "../shared/gettext.js";
import { closeSheets, openSheet } from "../shared/sheets.js";

/** @typedef {{input: HTMLInputElement, most: number}} Holding */

const SUITS = "shdc";

/** @param {Holding} holding */
const cardsOf = (holding) => readCards(holding.input.value) ?? [];

/**
 * Opens the sheet for one holding. Once that is full, the next empty hand takes its place.
 * @param {Holding} first
 * @param {Holding[]} all
 * @param {string[]} pack Lowest first.
 */
export function pick(first, all, pack) {
  let holding = first;
  const buttons = new Map(pack.map((card) => [card, cardButton(card, () => toggle(card))]));

  /** @param {string[]} cards */
  function write(cards) {
    holding.input.value = cards.join(" ");
    holding.input.dispatchEvent(new Event("input", { bubbles: true }));
  }

  /** @param {string} card */
  function toggle(card) {
    const held = cardsOf(holding);
    if (held.includes(card)) write(held.filter((other) => other !== card));
    else {
      // Picking into a full holding starts it afresh.
      write(held.length < holding.most ? [...held, card] : [card]);
      if (cardsOf(holding).length === holding.most) moveOn();
    }
    draw();
  }

  function moveOn() {
    const next = all.slice(all.indexOf(holding) + 1).find(({ input }) => input.name === "hand" && !input.value);
    if (next) holding = next;
    else closeSheets();
  }

  function draw() {
    const held = cardsOf(holding);
    const taken = all.filter((other) => other !== holding).flatMap(cardsOf);
    const picked = interpolate(gettext("%(picked)s of %(most)s"), { picked: held.length, most: holding.most });
    const count = holding.most < pack.length ? ` · ${picked}` : "";
    fill(byId("picker-title"), holding.input.labels?.[0].textContent, el("span", { class: "muted" }, count));
    for (const [card, button] of buttons) {
      button.setAttribute("aria-pressed", String(held.includes(card)));
      button.disabled = taken.includes(card) && !held.includes(card);
    }
  }

  const rows = [...SUITS, "o"].map((suit) => [...buttons].filter(([card]) => card[1] === suit).reverse());
  fill(
    byId("pack"),
    rows.map((row) => row.length > 0 && el("div", null, row.map(([, button]) => button))),
  );
  byId("clear").onclick = () => {
    write([]);
    draw();
  };
  draw();
  openSheet("picker");
}

/**
 * @param {string} card
 * @param {() => void} onclick
 */
function cardButton(card, onclick) {
  const name = cardName(card) + (/^Jo/.test(card) ? ` ${card[2]}` : "");
  return el("button", { type: "button", "aria-label": name, onclick }, cardElement(card));
}
