// Keeps the settings form in step with itself as the host fills it in. The server checks everything again.
import { formatChips, parseChips } from "../shared/amounts.js";
import { localName } from "../shared/engine-names.js";
import { gettext, interpolate, ngettext, pgettext } from "../shared/gettext.js";

/**
 * @typedef {object} Facts
 * @property {Record<string, {name: string, limit: string, seats: number, blinds: boolean}>} games
 * @property {Record<string, string[]>} mixes
 * @property {Record<string, string>} limits
 * @property {[number, number]} buyIn In big blinds.
 */

/** @param {HTMLFormElement} form */
export function guideSettings(form) {
  const summary = /** @type {HTMLElement} */ (form.querySelector(".settings-summary"));
  const list = /** @type {HTMLElement} */ (form.querySelector(".game-list"));
  const facts = /** @type {Facts} */ (JSON.parse(summary.dataset.facts ?? ""));
  const field = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
  const cents = (/** @type {string} */ name) => parseChips(field(name).value, 2) ?? 0;
  const presets = [.../** @type {NodeListOf<HTMLElement>} */ (form.querySelectorAll("[data-small]"))];
  let seatsWanted = Number(field("seats").value);

  function chosenGames() {
    const { value } = field("game");
    const listed = [...list.querySelectorAll("select")].map((select) => select.value).filter(Boolean);
    const specs = value in facts.games ? [`${value}:${field("limit").value}`] : (facts.mixes[value] ?? listed);
    return specs.map((spec) => {
      const [key, limit] = spec.split(":");
      return { ...facts.games[key], limit: limit || facts.games[key].limit };
    });
  }

  function update() {
    const games = chosenGames();
    const isSingle = field("game").value in facts.games;
    const isList = !isSingle && !(field("game").value in facts.mixes);
    const isFixed = games.some((game) => game.limit === "fixed-limit");
    const shown = { single: isSingle, mix: !isSingle, list: isList, "fixed-limit": isFixed };
    for (const [name, isShown] of Object.entries(shown)) {
      const part = /** @type {HTMLElement} */ (form.querySelector(`[data-for="${name}"]`));
      part.hidden = !isShown && !part.querySelector(".errorlist");
    }

    const most = Math.min(...games.map((game) => game.seats));
    for (const option of field("seats").querySelectorAll("option")) option.disabled = Number(option.value) > most;
    const seats = Math.min(seatsWanted, most);
    field("seats").value = String(seats);

    const [small, big] = [cents("small_blind"), cents("big_blind")];
    const hasCents = field("cents")?.checked || /[.,]\d\d?$/.test(field("big_blind").value) || small % 100 > 0;
    /** @param {number} amount */
    const write = (amount) => (hasCents || amount % 100 ? formatChips(amount, 2) : formatChips(amount / 100));
    const least = cents("min_buy_in") || Math.min(facts.buyIn[0] * big, cents("max_buy_in") || Infinity);
    const largest = cents("max_buy_in") || Math.max(facts.buyIn[1] * big, least);
    field("min_buy_in").placeholder = write(least);
    field("max_buy_in").placeholder = write(largest);
    const names = games.map((game) => localName(game.name)).join(", ");
    const words = [
      isSingle && localName(`${facts.limits[games[0].limit]} ${games[0].name}`),
      !isSingle && !isList && names,
      big && isFixed && interpolate(gettext("limit bets of %(small)s and %(big)s"), { small: write(big), big: write(2 * big) }),
      games.some((game) => !game.blinds) && gettext("stud has an ante and a bring-in in place of blinds"),
      interpolate(ngettext("%(count)s seat", "%(count)s seats", seats), { count: seats }).replace(" ", "\u00a0"),
      big && interpolate(gettext("buy in for %(least)s to %(most)s"), { least: write(least), most: write(largest) }),
      field("is_public") && (field("is_public").checked ? gettext("public") : gettext("private")),
    ];
    summary.textContent = words.filter(Boolean).join(" · ");
    summary.hidden = false;
    for (const preset of presets) {
      const blinds = [preset.dataset.small, preset.dataset.big].map((blind) => parseChips(blind ?? "", 2));
      preset.setAttribute("aria-pressed", String(blinds[0] === small && blinds[1] === big));
    }
  }

  for (const preset of presets) {
    preset.addEventListener("click", () => {
      field("small_blind").value = preset.dataset.small ?? "";
      field("big_blind").value = preset.dataset.big ?? "";
      update();
    });
  }
  field("seats").addEventListener("input", () => (seatsWanted = Number(field("seats").value)));
  editList(list, update);
  form.addEventListener("input", update);
  update();
  /** @type {HTMLElement | null} */ (form.querySelector('[aria-invalid="true"]'))?.focus();
}

/**
 * One select for each game, and a blank one at the end that adds another.
 * @param {HTMLElement} list
 * @param {() => void} changed
 */
export function editList(list, changed) {
  const blank = /** @type {Element} */ (list.lastElementChild).cloneNode(true);

  function tidy() {
    if (list.lastElementChild?.querySelector("select")?.value) list.append(blank.cloneNode(true));
    const selects = [...list.querySelectorAll("select")];
    selects.slice(0, -1).forEach((select, index) => {
      select.setAttribute("aria-label", interpolate(gettext("Game %(number)s"), { number: index + 1 }));
      select.options[0].text = pgettext("game in a list", "None");
    });
    changed();
  }

  list.addEventListener("change", tidy);
  list.addEventListener("click", (event) => {
    const row = /** @type {Element} */ (event.target).closest("button")?.parentElement;
    if (!row) return;
    row.nextElementSibling?.querySelector("select")?.focus();
    row.remove();
    tidy();
  });
}
