// Draws the game that heads_up.py plays. It knows no rules of poker. Add ?seed=1 to the address to repeat the deals.

/**
 * @typedef {{actions: string[], call: number, min_to: number, max_to: number, min_discards: number}} Legal
 * @typedef {{stack: number, bet: number, cards: string[], hand_names: string[]}} Player
 * @typedef {{players: Record<string, Player>, boards: string[][], pot: number, legal: Legal | null}} View
 * @typedef {{deal: () => string, act: (move: string) => string, destroy: () => void}} HeadsUp
 */

/** @type {Record<string, string>} */
const SUITS = { c: "♣", d: "♦", h: "♥", s: "♠" };

const find = (/** @type {string} */ selector) => /** @type {HTMLInputElement} */ (document.querySelector(selector));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {object} properties
 */
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

/** @param {string} name */
async function download(name) {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name} is missing`);
  return response.arrayBuffer();
}

async function loadPython() {
  const { loadPyodide } = await import(new URL("pyodide/pyodide.mjs", import.meta.url).href);
  const [pyodide, engine, game] = await Promise.all([loadPyodide(), download("engine.zip"), download("heads_up.py")]);
  pyodide.unpackArchive(engine, "zip");
  pyodide.FS.writeFile("heads_up.py", new Uint8Array(game));
  return pyodide.pyimport("heads_up");
}

/**
 * @param {string} card
 * @param {boolean} canDiscard
 */
function drawCard(card, canDiscard) {
  if (card === "??") return make("span", { className: "card back", role: "img", ariaLabel: "A hidden card" });
  const textContent = card.startsWith("Jo") ? "★" : card[0].replace("T", "10") + SUITS[card[1]];
  const face = { className: /[dh]$/.test(card) ? "card red" : "card", textContent };
  if (!canDiscard) return make("span", face);
  const button = make("button", { ...face, value: card, ariaPressed: "false" });
  button.onclick = () => (button.ariaPressed = String(button.ariaPressed === "false"));
  return button;
}

/**
 * @param {string} place
 * @param {string[]} cards
 * @param {(string | number)[]} facts Those that are empty or 0 are left out.
 */
function drawPlace(place, cards, facts, canDiscard = false) {
  find(`#${place} .cards`).replaceChildren(...cards.map((card) => drawCard(card, canDiscard)));
  find(`#${place} p`).textContent = facts.filter(Boolean).join(" · ");
}

/**
 * @param {HeadsUp} game
 * @param {Legal} legal
 * @param {string} action
 */
function controlsFor(game, legal, action) {
  const size = make("input", { type: "number", min: legal.min_to, max: legal.max_to, value: legal.min_to, ariaLabel: "Amount" });
  const isBet = action === "bet" || action === "raise";
  const labels = { call: `Call ${legal.call}`, bring_in: `Bring in ${legal.call}`, raise: "Raise to", discard: legal.min_discards ? "Discard" : "Draw" };
  const textContent = Reflect.get(labels, action) ?? action[0].toUpperCase() + action.slice(1);
  const onclick = () => {
    const cards = [...document.querySelectorAll("[aria-pressed=true]")].map((card) => card.getAttribute("value"));
    draw(game, game.act(JSON.stringify({ action, ...(isBet && { amount: Number(size.value) }), ...(action === "discard" && { cards }) })));
  };
  size.readOnly = legal.min_to === legal.max_to;
  return [make("button", { textContent, onclick }), ...(isBet ? [size] : [])];
}

/**
 * @param {HeadsUp} game
 * @param {string} json
 */
function draw(game, json) {
  /** @type {{view: View, history: string, winners: Record<string, number>, refusal: string}} */
  const { view, history, winners, refusal } = JSON.parse(json);
  const { legal } = view;
  const isDraw = Boolean(legal?.actions.includes("discard"));
  for (const [name, { stack, bet, cards, hand_names }] of Object.entries(view.players)) {
    drawPlace(name, cards, [`${name} ${stack.toLocaleString("en")}`, bet && `bet ${bet}`, ...hand_names], isDraw && name === "Player");
  }
  drawPlace("board", view.boards[0], [view.pot && `Pot ${view.pot}`]);

  const result = Object.entries(winners).map(([name, chips]) => `${name} wins ${chips}.`);
  find("#status").textContent = refusal || result.join(" ") || (isDraw ? "Tap the cards to throw away." : "Your turn.");
  const hadFocus = find("#moves").contains(document.activeElement);
  const again = make("button", { textContent: "Deal", onclick: () => draw(game, game.deal()) });
  find("#moves").replaceChildren(...(legal?.actions.flatMap((action) => controlsFor(game, legal, action)) ?? [again]));
  if (hadFocus) Object.assign(find("#moves"), { tabIndex: -1 }).focus();
  find("#history").textContent = history;
  find("#history").scrollTop = find("#history").scrollHeight;
}

async function start() {
  const python = await loadPython();
  const games = Object.entries(JSON.parse(python.games()));
  find("#game").append(...games.map(([value, textContent]) => make("option", { value, textContent })));
  /** @type {HeadsUp} */
  let game;
  const sitDown = () => {
    game?.destroy();
    game = python.HeadsUp(find("#game").value, find("#level").value, new URLSearchParams(location.search).get("seed") ?? "");
    draw(game, game.deal());
  };
  Object.assign(find("#choices"), { disabled: false, onchange: sitDown });
  sitDown();
}

start().catch((error) => {
  find("#status").textContent = `The engine did not load. Serve the folder that "python -m examples.browser" makes. (${error.message})`;
});
