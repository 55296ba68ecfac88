// The odds calculator's form. The server works out the answer, and renders it.
import { drawCardRuns, readCards } from "../shared/card-lists.js";
import { cardElement } from "../shared/cards.js";
import { byId, el, fill, refill } from "../shared/dom.js";
import { gettext, interpolate } from "../shared/gettext.js";
import { getFragment } from "../shared/http.js";
import { pick } from "./picker.js";

/** @typedef {{hand: number, board: number, ranges: boolean, pack: string}} Shape */

/** With these statuses the page comes all the same, and says why there is no answer. */
const REFUSED = [400, 422, 429];

/** @type {{max_hands: number, games: Record<string, Shape>}} */
const page = JSON.parse(byId("page").textContent ?? "");
const form = byId("question", HTMLFormElement);
const hands = byId("hands");
const answer = byId("answer");
/** Counts the questions and edits, so that an answer to an older question is dropped. */
let latest = 0;

const shape = () => page.games[byId("game", HTMLSelectElement).value];

function holdings() {
  return [...form.querySelectorAll("input")].map((input) => {
    const most = { hand: shape().hand, board: shape().board }[input.name] ?? Infinity;
    return { input, most, row: /** @type {HTMLElement} */ (input.parentElement) };
  });
}

function draw() {
  holdings().forEach(({ input, most, row }, place) => {
    const [label, slots, , remove] = row.children;
    const number = place + 1;
    if (remove instanceof HTMLElement) {
      input.id = `hand-${number}`;
      label.setAttribute("for", input.id);
      label.textContent = interpolate(gettext("Hand %(number)s"), { number });
      remove.setAttribute("aria-label", interpolate(gettext("Remove hand %(number)s"), { number }));
      remove.hidden = hands.children.length <= 2;
    }
    // Stud has a board only when the pack runs short, which a link may say.
    row.hidden = input.disabled = most === 0 && !input.value;
    const cards = readCards(input.value) ?? [];
    const gaps = most === Infinity ? 1 : Math.max(most - cards.length, 0);
    const purpose = { board: gettext("Pick cards for board"), dead: gettext("Pick cards for dead cards") }[input.name];
    slots.setAttribute("aria-label", purpose ?? interpolate(gettext("Pick cards for hand %(number)s"), { number }));
    refill(slots, [cards, gaps], () => [
      ...cards.map(cardElement),
      ...Array.from({ length: gaps }, () => el("span", { class: "slot" })),
    ]);
  });
  byId("add-hand").hidden = hands.children.length >= page.max_hands;
  byId("range-help").hidden = !shape().ranges;
  byId("cards-help").hidden = shape().ranges;
}

function changed() {
  latest++;
  answer.removeAttribute("aria-busy");
  if (answer.querySelector(".equities, .error")) fill(answer, el("p", { class: "muted" }, gettext("Calculate again for the new odds.")));
  draw();
}

function addHand() {
  const row = /** @type {HTMLElement} */ (hands.children[0].cloneNode(true));
  for (const input of row.querySelectorAll("input")) input.value = "";
  hands.append(row);
  changed();
  row.querySelector("button")?.focus();
}

async function calculate() {
  const fields = holdings().filter(({ input }) => input.value || input.name === "hand");
  const query = new URLSearchParams([
    ["game", byId("game", HTMLSelectElement).value],
    ...fields.map(({ input }) => [input.name, input.value]),
  ]);
  const number = ++latest;
  answer.setAttribute("aria-busy", "true");
  const fresh = (await getFragment(`?${query}`, REFUSED).catch(() => null))?.getElementById("answer");
  if (number !== latest) return;
  fill(answer, fresh ? [...fresh.children] : el("p", { class: "notice error" }, gettext("The site did not answer. Try again.")));
  answer.removeAttribute("aria-busy");
  history.replaceState(null, "", `?${query}`);
  showAnswer();
}

function showAnswer() {
  drawCardRuns(answer);
  if (answer.querySelector(".equities, .error")) answer.scrollIntoView({ block: "nearest" });
}

form.addEventListener("input", ({ target }) => {
  if (target === byId("game") && !shape().board) byId("board", HTMLInputElement).value = "";
  changed();
});

form.addEventListener("click", ({ target }) => {
  const button = target instanceof Element ? target.closest("button") : null;
  const all = holdings();
  const holding = all.find(({ row }) => row === button?.parentElement);
  if (button?.id === "add-hand") addHand();
  else if (holding && button?.matches(".close")) {
    holding.row.remove();
    changed();
    byId("add-hand").focus();
  } else if (holding) pick(holding, all, shape().pack.split(" "));
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  calculate();
});

draw();
showAnswer();
