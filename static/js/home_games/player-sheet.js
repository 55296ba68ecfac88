// What a host can do about one player.
/** @import {SeatView, TableView} from "../shared/protocol.js" */
/** @import {HostSheet} from "./sheet.js" */
import { seated } from "../play/view.js";
import { ambiguityOf, parseChips } from "../shared/amounts.js";
import { button, el, interpolateNodes, refill } from "../shared/dom.js";
import { gettext, interpolate, pgettext } from "../shared/gettext.js";
import { questionAbout } from "../shared/missing-point.js";
import { badges, chips } from "./controls.js";
import { confirmRemoval, muteButton } from "./removal.js";

/**
 * @param {HostSheet} sheet
 * @param {SeatView} first Their seat, as it was when the host chose it.
 * @param {() => void} back
 */
export function showPlayer(sheet, first, back) {
  const { player, name } = first;
  const about = el("p", { class: "row" });
  const actions = el("div", { class: "host-actions" });
  const correction = correctionForm(sheet, first);

  const remove = () => confirmRemoval(sheet, first, { done: back, back: () => showPlayer(sheet, first, back) });

  /** @param {TableView} view */
  function update(view) {
    const seat = seated(view).find((other) => other.player === player);
    if (!seat) return back();
    const [labels, rank] = [badges(view, seat), view.hosts.indexOf(player)];
    refill(about, [seat.stack, labels], () => [
      el("span", null, interpolateNodes(gettext("Stack %(amount)s"), { amount: el("strong", null, chips(view, seat.stack)) })),
      ...labels.map((label) => el("span", { class: "badge" }, label)),
    ]);
    const canSitOut = !seat.house_bot && !seat.reserved && !seat.sitting_out && !seat.leaving;
    const isOther = rank !== 0 && player !== sheet.session.you?.id;
    const setHost = () => sheet.send("set_host", { player, host: rank < 0 });
    refill(actions, labels, () => [
      canSitOut && button(pgettext("host's act on a player", "Sit out"), () => sheet.send("force_sit_out", { player })),
      !seat.house_bot && rank !== 0 && button(rank < 0 ? gettext("Make co-host") : gettext("End co-hosting"), setHost, "", "co-host"),
      isOther && !seat.house_bot && muteButton(sheet, player),
      isOther && !view.shut_out.includes(player) && !(seat.house_bot && seat.leaving) && button(gettext("Remove"), remove, "danger"),
    ]);
    correction.hidden = seat.reserved;
  }

  const body = el("div", { class: "stack" }, about, actions, correction);
  sheet.show({ title: name, body, back, update, forHosts: true });
}

/**
 * The form asks for a change and not for a total, since the stack may move before the correction is made.
 * @param {HostSheet} sheet
 * @param {SeatView} seat
 */
function correctionForm(sheet, { player, name }) {
  const input = el("input", { id: "correction", inputmode: "decimal", autocomplete: "off", maxlength: 24 });

  /** @param {1 | -1} sign */
  async function correct(sign) {
    const { view } = sheet;
    const amount = parseChips(input.value, view.settings.decimals);
    input.setAttribute("aria-invalid", String(!amount));
    const example = interpolate(gettext("Type an amount, such as %(amount)s."), { amount: chips(view, 10 * view.settings.big_blind) });
    if (!amount) return sheet.say(ambiguityOf(input.value) ?? example, "error");
    const question = questionAbout(input, view.settings.decimals, 100 * view.settings.big_blind);
    if (question) return sheet.say(question, "warning");
    if (!(await sheet.send("correct_stack", { player, change: sign * amount }))) return;
    const now = sheet.view;
    const isInHand = now.hand?.phase !== "over" && seated(now).some((seat) => seat.player === player && seat.hand);
    input.value = "";
    const [gets, givesUp] = isInHand
      ? [gettext("%(name)s gets %(amount)s when this hand ends."), gettext("%(name)s gives up %(amount)s when this hand ends.")]
      : [gettext("%(name)s gets %(amount)s."), gettext("%(name)s gives up %(amount)s.")];
    sheet.say(interpolate(sign > 0 ? gets : givesUp, { name, amount: chips(view, amount) }), "success");
  }

  return el(
    "div",
    { class: "field host-section" },
    el("label", { for: "correction" }, gettext("Correct the stack by")),
    input,
    el("div", { class: "button-row" }, button(gettext("Add chips"), () => correct(1)), button(gettext("Take chips"), () => correct(-1))),
    el("p", { class: "helptext" }, gettext("The ledger counts it with their buy-ins, so it is no win or loss. Everyone is told.")),
  );
}
