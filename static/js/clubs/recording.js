// How a host records a step: they choose a player, and then press a button or fill in a sheet.
// A button or form names its step in `data-act`. A player's radio button lists what they can do in `data-acts`.
import { byId, el, setText } from "../shared/dom.js";
import { Refusal, postCommand, reasonOf } from "../shared/http.js";
import { closeSheets, openSheet, sheet } from "../shared/sheets.js";

/** @typedef {Record<string, string>} Fields */

const all = (/** @type {string} */ selector) => /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector));
const chosenPlayer = () => /** @type {HTMLInputElement | null} */ (document.querySelector("[name=member]:checked"));

/** Enables the buttons, and shows the parts of sheets, that apply to the chosen player. */
function showChoice() {
  const player = chosenPlayer();
  const { name = "", acts = "", table } = player?.dataset ?? {};
  const allows = (/** @type {string | undefined} */ act) => acts.split(" ").includes(act ?? "");
  byId("chosen").hidden = !player;
  for (const title of all("#chosen, [data-chosen]")) setText(title, name);
  for (const button of all("[data-needs]")) button.toggleAttribute("disabled", !allows(button.dataset.needs));
  for (const part of all("[data-only]")) part.hidden = !allows(part.dataset.only);
  for (const rival of all("[data-rival]")) rival.hidden = rival.dataset.table !== table || rival.dataset.rival === player?.value;
  // Another host's step may have moved the player's row, which undoes the choice.
  if (!player) for (const title of all("dialog[open] [data-chosen]")) title.closest("dialog")?.close();
}

/**
 * A step disables or removes the button that recorded it, so the focus goes back to the players.
 * @param {string} [member]
 */
function restoreFocus(member) {
  if (!document.activeElement?.matches("body, :disabled")) return;
  const players = [...all("[name=member]")];
  const player = players.find((each) => each.getAttribute("value") === member) ?? players[0];
  player?.focus({ preventScroll: true });
  if (player?.matches(":focus-visible")) player.scrollIntoView({ block: "nearest" });
}

/**
 * A field that is hidden is left out, and the values of one name are joined with commas.
 * @param {HTMLFormElement} form
 * @returns {Fields}
 */
function fieldsOf(form) {
  const data = new FormData(form);
  for (const part of form.querySelectorAll("[data-only][hidden] [name]")) data.delete(part.getAttribute("name") ?? "");
  return Object.fromEntries([...data.keys()].map((name) => [name, data.getAll(name).join()]));
}

/**
 * @param {string} reason
 * @returns {Promise<boolean>}
 */
function isExceptionWanted(reason) {
  const dialog = sheet("exception");
  setText(byId("exception-title"), reason);
  dialog.returnValue = "";
  openSheet("exception");
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true }));
}

/**
 * Shows a refusal in the open sheet, or else above the buttons.
 * @param {string | null} reason
 */
function showTrouble(reason) {
  for (const earlier of all("dialog [role=alert]")) earlier.remove();
  const form = document.querySelector("dialog[open] form");
  if (form && reason) form.lastElementChild?.before(el("p", { class: "notice error", role: "alert" }, reason));
  setText(byId("trouble"), reason);
  byId("trouble").hidden = !reason || form !== null;
}

/**
 * @param {HTMLElement} game
 * @param {() => Promise<void>} refresh
 * @returns {() => void} Call it after each redraw.
 */
export function offerRecording(game, refresh) {
  const version = () => game.dataset.version ?? "";
  /** The server refuses a step for a player if another was recorded for them after they were chosen. */
  let seenWhenChosen = version();
  let sending = Promise.resolve(true);
  /** @type {Set<HTMLFormElement>} */
  const busyForms = new Set();

  /** @returns {Fields} */
  function aboutChosenPlayer() {
    const player = chosenPlayer();
    return player ? { member: player.value, seen: seenWhenChosen } : {};
  }

  function forgetChoice() {
    const player = chosenPlayer();
    if (player) player.checked = false;
    showChoice();
  }

  /** @type {(fields: Fields) => Promise<boolean>} */
  async function deliver(fields) {
    try {
      await postCommand(game.dataset.actUrl ?? "", { seen: version(), ...fields });
    } catch (error) {
      if (error instanceof Refusal && error.code === "closed")
        return (await isExceptionWanted(error.message)) && deliver({ ...fields, anyway: "on" });
      showTrouble(reasonOf(error));
      await refresh();
      seenWhenChosen = version();
      return false;
    }
    await refresh();
    // A knockout or a late entry may move players, and the host has to tell them.
    const moves = document.getElementById("balancing") ?? document.getElementById("seat-changes");
    if (fields.member || fields.name) moves?.scrollIntoView({ block: "nearest" });
    return true;
  }

  /**
   * Steps are sent one after another, so that a host can go on to the next player on a slow connection.
   * @param {Fields} fields
   */
  function send(fields) {
    showTrouble(null);
    return (sending = sending.then(() => deliver(fields)));
  }

  document.addEventListener("change", ({ target }) => {
    if (target !== chosenPlayer()) return;
    seenWhenChosen = version();
    for (const title of all("dialog [data-chosen]")) title.closest("dialog")?.querySelector("form")?.reset();
    showTrouble(null);
    showChoice();
  });

  document.addEventListener("click", ({ target }) => {
    const button = target instanceof Element && target.closest("button[data-act]");
    if (!(button instanceof HTMLElement)) return;
    const { act = "", step = "", member = "", needs } = button.dataset;
    const fields = { act, step, member, ...(needs ? aboutChosenPlayer() : {}) };
    send(fields).then(() => restoreFocus(fields.member));
    if (needs) forgetChoice();
  });

  document.addEventListener("submit", async (submit) => {
    const form = submit.target;
    if (!(form instanceof HTMLFormElement) || !form.dataset.act) return;
    submit.preventDefault();
    if (busyForms.has(form)) return;
    busyForms.add(form);
    const isAboutPlayer = Boolean(form.closest("dialog")?.querySelector("[data-chosen]"));
    const about = isAboutPlayer ? aboutChosenPlayer() : {};
    const isRecorded = await send({ act: form.dataset.act, ...fieldsOf(form), ...about });
    busyForms.delete(form);
    if (!isRecorded) return;
    form.reset();
    if (form.closest("dialog[open]")) closeSheets();
    if (isAboutPlayer && chosenPlayer()?.value === about.member) forgetChoice();
    restoreFocus(about.member);
  });

  // The buttons are at the end of the page, many presses of Tab away.
  document.addEventListener("keydown", (key) => {
    if (key.key !== "Enter" || key.target !== chosenPlayer()) return;
    key.preventDefault();
    all(".act-bar [data-needs]:enabled")[0]?.focus();
  });

  // A tap on the chosen name, or on a refusal, puts it away.
  byId("chosen").addEventListener("click", forgetChoice);
  byId("trouble").addEventListener("click", () => showTrouble(null));
  showChoice();
  return showChoice;
}
