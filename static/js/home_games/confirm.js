/** @import {HostSheet} from "./sheet.js" */
import { button, el } from "../shared/dom.js";
import { gettext } from "../shared/gettext.js";

/**
 * Asks before something that cannot be taken back.
 * @param {HostSheet} sheet
 * @param {{question: string, outcome: string, choice?: HTMLElement | false, answer: string, work: () => unknown, back: () => void}} act
 */
export function confirmAct(sheet, { question, outcome, choice, answer, work, back }) {
  const answers = el("div", { class: "button-row confirm" }, button(gettext("Cancel"), back), button(answer, work, "danger"));
  const body = el("div", { class: "stack" }, el("p", null, outcome), choice, answers);
  sheet.show({ title: question, body, back, forHosts: true });
}
