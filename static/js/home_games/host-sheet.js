// The host's controls.
/** @import {TableView} from "../shared/protocol.js" */
/** @import {HostSheet} from "./sheet.js" */
import { isMidHand, seated } from "../play/view.js";
import { button, el, refill } from "../shared/dom.js";
import { gettext, interpolate, pgettext } from "../shared/gettext.js";
import { confirmAct } from "./confirm.js";
import { badges, chips } from "./controls.js";
import { showPlayer } from "./player-sheet.js";
import { unseatedPart } from "./removal.js";
import { requestRow, requests } from "./requests.js";
import { showInvite, showLedger, showSettings } from "./server-sheets.js";

/** @param {HostSheet} sheet */
export function showHost(sheet) {
  const back = () => showHost(sheet);
  const parts = [gamePart(sheet, back), requestsPart(sheet), playersPart(sheet, back), unseatedPart(sheet, back)];
  const call = el("button", { class: "button", type: "button", "data-opens": "call-sheet" }, gettext("Voice call"));
  const ending = el(
    "div",
    { class: "host-actions host-section" },
    button(gettext("Replace the link"), () => confirmNewLink(sheet, back), "danger"),
    button(gettext("End the game"), () => confirmEnd(sheet, back), "danger"),
  );
  sheet.show({
    title: pgettext("host's controls", "Host"),
    body: el("div", { class: "stack" }, parts.map((part) => part.element), call, ending),
    update: (view) => parts.forEach((part) => part.update(view)),
    forHosts: true,
  });
}

/**
 * @param {HostSheet} sheet
 * @param {() => void} back
 */
function gamePart(sheet, back) {
  const element = el("div", { class: "host-game" });
  /** @param {TableView} view */
  function update(view) {
    const news = [
      view.closing && gettext("The game ends after this hand."),
      view.paused_by_operator && gettext("Whoever runs this site has paused the game, and only they can resume it."),
      view.paused && !view.paused_by_operator && pauseNews(view),
      view.next_settings && (view.seal ? gettext("New settings begin after the next hand.") : gettext("New settings begin with the next hand.")),
      view.bomb_pot_next && (view.next_is_bomb_pot ? gettext("A bomb pot is next.") : gettext("A bomb pot is called. It comes with the next shuffle of a game that has blinds.")),
    ].filter(Boolean);
    const { paused, bomb_pot_next: hasBomb } = view;
    const isFull = !view.seats.includes(null);
    const isHoldem = view.game.key === "holdem" && view.game.limit === "no-limit"; // The strong bot's only game.
    refill(element, [news, isFull, isHoldem], () => {
      const addBot = button(gettext("Add a bot"), () => sheet.send("add_bot"));
      const addStrong = button(gettext("Add a strong bot"), () => sheet.send("add_bot", { level: "strong" }));
      const bomb = button(gettext("Call a bomb pot"), () => sheet.send("call_bomb_pot"));
      [addBot.disabled, addStrong.disabled, bomb.disabled] = [isFull, isFull, hasBomb];
      const pause = paused
        ? button(gettext("Resume"), () => sheet.send("resume"), "primary", "pause")
        : button(gettext("Pause"), () => sheet.send("pause"), "", "pause");
      pause.disabled = view.paused_by_operator;
      return [
        el("div", { class: "host-actions" }, pause, button(gettext("Game settings"), () => showSettings(sheet, back)), addBot, isHoldem && addStrong, bomb),
        el("p", { class: "helptext", role: "status" }, news.join(" ") || gettext("Changes are announced, and take effect between hands.")),
      ];
    });
  }
  return { element, update };
}

/** @param {TableView} view */
function pauseNews(view) {
  if (view.seal) return gettext("The next hand is already shuffled. The game pauses after it.");
  return isMidHand(view) ? gettext("The game pauses after this hand.") : gettext("The game is paused.");
}

/** @param {HostSheet} sheet */
function requestsPart(sheet) {
  const list = el("div", { class: "requests" });
  const isOn = () => (sheet.view.next_settings ?? sheet.view.settings).approve_buy_ins;
  let isSending = false;
  const box = el("input", {
    type: "checkbox",
    async onchange() {
      isSending = true;
      await sheet.send("configure", { settings: { approve_buy_ins: box.checked } });
      isSending = false;
      box.checked = isOn();
    },
  });
  /** @param {TableView} view */
  function update(view) {
    if (!isSending) box.checked = isOn();
    const waiting = requests(view);
    refill(list, waiting, () => waiting.map((request) => requestRow(sheet, request)));
  }
  return { element: el("div", { class: "host-section" }, el("label", null, box, gettext("Approve seats and rebuys")), list), update };
}

/**
 * @param {HostSheet} sheet
 * @param {() => void} back
 */
function playersPart(sheet, back) {
  const list = el("ul", { class: "host-players" });

  /** @param {TableView} view */
  function update(view) {
    const seats = seated(view);
    refill(list, seats.map((seat) => [seat.player, badges(view, seat)]), () =>
      seats.map((seat) => {
        const labels = badges(view, seat).map((label) => el("span", { class: "badge" }, label));
        const open = { type: "button", "data-name": seat.player, onclick: () => showPlayer(sheet, seat, back) };
        return el("li", null, el("button", open, el("bdi", null, seat.name), labels, el("span", { class: "amount" })));
      }),
    );
    // Stacks change with every bet, and a redraw under a finger would lose its tap.
    list.querySelectorAll(".amount").forEach((amount, index) => (amount.textContent = chips(view, seats[index].stack)));
  }
  return { element: el("div", { class: "host-section" }, el("h3", null, gettext("Players")), list), update };
}

/**
 * @param {HostSheet} sheet
 * @param {() => void} back
 */
function confirmNewLink(sheet, back) {
  const leaving = seated(sheet.view).filter((seat) => seat.leaving && !seat.house_bot && !sheet.view.shut_out.includes(seat.player));
  const hasRequests = sheet.view.settings.approve_buy_ins && seated(sheet.view).some((seat) => seat.reserved);
  const unapproved = hasRequests && gettext("Anyone whose seat you have not approved yet loses it.");
  const stillSeated = gettext("%(name)s is still seated: to keep it from them, wait for the hand to end.");
  const warnings = leaving.map(({ name }) => interpolate(stillSeated, { name }));
  const outcome = gettext("The old link stops working. Everyone who is seated or waiting gets the new one.");
  confirmAct(sheet, {
    question: gettext("Replace the link?"),
    outcome: [outcome, ...warnings, unapproved].filter(Boolean).join(" "),
    answer: gettext("Replace the link"),
    work: async () => (await sheet.send("replace_link")) && showInvite(sheet),
    back,
  });
}

/**
 * @param {HostSheet} sheet
 * @param {() => void} back
 */
function confirmEnd(sheet, back) {
  confirmAct(sheet, {
    question: gettext("End the game?"),
    outcome: gettext("Any hand in play is finished, and everyone is cashed out. The table cannot be opened again. Its ledger stays."),
    answer: gettext("End the game"),
    work: async () => (await sheet.send("end_game")) && (sheet.view.closed ? showLedger(sheet) : sheet.close()),
    back,
  });
}
