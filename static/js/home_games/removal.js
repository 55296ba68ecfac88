// Removing and muting people, and the host's list of those who have no seat.
/** @import {TableView} from "../shared/protocol.js" */
/** @import {HostSheet} from "./sheet.js" */
import { button, el, refill } from "../shared/dom.js";
import { gettext, interpolate, pgettext } from "../shared/gettext.js";
import { getJson } from "../shared/http.js";
import { confirmAct } from "./confirm.js";
import { seated } from "../play/view.js";
import { showInvite } from "./server-sheets.js";

/**
 * @param {HostSheet} sheet
 * @param {{player: string, name: string, bot?: boolean}} person
 * @param {{done: () => void, back: () => void}} then
 */
export function confirmRemoval(sheet, { player, name, bot }, { done, back }) {
  const box = el("input", { type: "checkbox" });
  const outcome = bot
    ? gettext("%(name)s is cashed out, after this hand if they are in it.")
    : gettext("%(name)s is cashed out, after this hand if they are in it, and is shut out until a host lets them back.");
  const help = gettext("Otherwise they could come back under another name. Everyone else here gets the new link.");
  confirmAct(sheet, {
    question: interpolate(gettext("Remove %(name)s?"), { name }),
    outcome: interpolate(outcome, { name }),
    choice: !bot && el("div", null, el("label", null, box, gettext("Also replace the link")), el("p", { class: "helptext" }, help)),
    answer: gettext("Remove"),
    back,
    async work() {
      if (!(await sheet.send("remove", { player, replace_link: box.checked }))) return;
      if (box.checked) showInvite(sheet);
      else done();
    },
  });
}

/**
 * @param {HostSheet} sheet
 * @param {string} player
 * @param {string} [classes]
 */
export function muteButton(sheet, player, classes = "") {
  const muted = !sheet.view.muted.includes(player);
  return button(muted ? gettext("Mute") : gettext("Unmute"), () => sheet.send("mute", { player, muted }), classes, `mute-${player}`);
}

/**
 * Those without a seat whom a host may want to act on: co-hosts, the waiting list, anyone who has chatted, and
 * whoever is muted or removed.
 * @param {HostSheet} sheet
 * @param {() => void} back
 */
export function unseatedPart(sheet, back) {
  const list = el("ul", { class: "host-players" });
  const element = el("div", { class: "host-section" }, el("h3", null, gettext("Without a seat")), list);
  const { speakers } = sheet.session;
  /** @type {Map<string, string>} Names by player id. A frame names only those who are seated or waiting. */
  const names = new Map();

  /** @param {string[]} players */
  async function lookUp(players) {
    for (const player of players) names.set(player, "…");
    for (const [player, name] of Object.entries(await getJson(`/t/${sheet.key}/names/`).catch(() => ({})))) names.set(player, name);
    update(sheet.view);
  }

  /** @type {(view: TableView, player: string) => HTMLElement} */
  function row(view, player) {
    const name = names.get(player) ?? "";
    const remove = () => confirmRemoval(sheet, { player, name }, { done: back, back });
    const tools = view.shut_out.includes(player)
      ? [el("span", { class: "badge" }, gettext("Removed")), button(gettext("Let back"), () => sheet.send("let_back", { player }), "small")]
      : view.hosts.includes(player)
        ? [el("span", { class: "badge" }, pgettext("has left the table", "Left")), button(gettext("End co-hosting"), () => sheet.send("set_host", { player, host: false }), "small")]
        // eslint-disable-next-line site/translated -- class names
        : [muteButton(sheet, player, "small"), button(gettext("Remove"), remove, "small danger")];
    return el("li", { class: "unseated" }, el("bdi", null, name), tools);
  }

  /** @param {TableView} view */
  function update(view) {
    for (const [player, name] of speakers) names.set(player, name);
    for (const { player, name } of [...seated(view), ...view.waiting]) names.set(player, name);
    const known = new Set([...view.hosts, ...view.waiting.map(({ player }) => player), ...speakers.keys(), ...view.muted]);
    for (const player of [view.hosts[0], ...seated(view).map((seat) => seat.player), ...view.shut_out]) known.delete(player);
    const players = [...known, ...view.shut_out];
    const unnamed = players.filter((player) => !names.has(player));
    if (unnamed.length) lookUp(unnamed);
    element.hidden = !players.length;
    const shown = [players.map((player) => [player, names.get(player)]), view.hosts, view.muted, view.shut_out];
    refill(list, shown, () => players.map((player) => row(view, player)));
  }
  return { element, update };
}
