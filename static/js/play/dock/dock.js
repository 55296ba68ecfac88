// The controls under the table: an upper row for sizes, pre-actions or news, and a lower row of buttons.
/** @import {TableView} from "../../shared/protocol.js" */
/** @import {Session} from "../session.js" */
/** @import {Prompt} from "./prompts.js" */
import { byId, el, refill } from "../../shared/dom.js";
import { localName } from "../../shared/engine-names.js";
import { gettext, interpolate } from "../../shared/gettext.js";
import { shrinkToFit } from "../felt/fit.js";
import { mySeat } from "../view.js";
import { Betting } from "./betting.js";
import { BuyIn } from "./buy-in.js";
import { PreActions } from "./pre-actions.js";
import { promptForPlayer, tableNews } from "./prompts.js";
import { Sizing } from "./sizing.js";
import { Turn } from "./turn.js";

const PARTS = ["buy-in", "sizing", "pre-actions", "news", "betting", "choices"];

export class Dock {
  /** @type {(view: TableView) => Prompt | null} A tournament sets this to show a prompt in place of the usual one. */
  overridePrompt = () => null;
  /** @type {Prompt} */
  #prompt = {};
  /** What the lower row holds. */
  #lower = "";
  #session;
  #sizing;
  #betting;
  #preActions;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    this.turn = new Turn(session);
    this.buyIn = new BuyIn(session);
    this.#sizing = new Sizing(session);
    this.#betting = new Betting(session, this.turn, this.#sizing);
    this.#preActions = new PreActions(session, this.turn);
  }

  /** @param {TableView} view */
  draw(view) {
    const isOver = view.closed || view.halted || this.#session.socket.hasEnded;
    if (!isOver && this.buyIn.isNeeded(view)) {
      this.#show("buy-in", "buy-in");
      this.buyIn.draw(view, this.turn.isOpen);
      return;
    }
    const seat = mySeat(view);
    const prompt = (this.#prompt =
      (view.halted ? null : this.overridePrompt(view)) ??
      (isOver
        ? {
            text: view.closed || view.halted ? tableNews(view) : "",
            choices: [{ label: gettext("Back to the lobby"), run: () => open("/", "_top") }],
          }
        : view.me && seat
          ? promptForPlayer(this.#session, this.turn, view, view.me, seat)
          : this.#promptForWatcher(view)));
    const lower = prompt.choices || prompt.games ? "choices" : "betting";
    const canBet = lower === "betting";
    const upper =
      canBet && Sizing.isNeeded(view) && !this.turn.pending
        ? "sizing"
        : canBet && PreActions.isNeeded(view)
          ? "pre-actions"
          : "news";
    this.#show(upper, lower);
    if (upper === "sizing") this.#sizing.draw(view);
    if (upper === "pre-actions") this.#preActions.draw(view);
    this.#drawNews(this.turn.pending ? {} : prompt);
    this.#drawChoices(prompt);
    this.#betting.draw(view);
  }

  /**
   * @param {string} upper
   * @param {string} lower
   */
  #show(upper, lower) {
    // A finger on its way to a button that has just gone must not land on the one that took its place.
    if (this.#lower && lower !== this.#lower) this.turn.lock("all");
    this.#lower = lower;
    for (const part of PARTS) byId(part).hidden = part !== upper && part !== lower;
  }

  /**
   * @param {TableView} view
   * @returns {Prompt}
   */
  #promptForWatcher(view) {
    const place = view.waiting.findIndex(({ player }) => player === this.#session.you?.id);
    if (place < 0)
      return {
        text: view.hidden ? tableNews(view) : gettext("You are watching"),
        choices: [{ label: gettext("Join the game"), isMain: true, run: () => this.buyIn.takeSeat(null) }],
      };
    const isSoon = view.seats.filter((seat) => seat?.leaving).length > place;
    const text = isSoon
      ? gettext("You get a seat when this hand ends")
      : interpolate(gettext("You are number %(number)s on the waiting list"), { number: place + 1 });
    return { text, choices: [{ label: gettext("Leave the list"), run: () => this.#session.ask("leave") }] };
  }

  /** @param {Prompt} prompt */
  #drawNews({ text, toggle, games }) {
    const news = byId("news");
    const onchange = (/** @type {{target: HTMLInputElement}} */ event) =>
      this.#prompt.toggle?.set(event.target.checked);
    const isNewText = refill(byId("news-text"), [text, news.hidden], () => text);
    const isNewControl = refill(byId("news-control"), [toggle?.label, games], () => {
      if (!games) return toggle && el("label", null, el("input", { type: "checkbox", onchange }), toggle.label);
      const options = games.map(({ game, title }) => el("option", { value: game }, localName(title)));
      return el("label", { class: "pick-game" }, gettext("Your choice"), el("select", { id: "next-game" }, options));
    });
    if (isNewText || isNewControl) shrinkToFit(news, 0.75);
    const box = news.querySelector("input");
    if (box && toggle && box.dataset.was !== String(toggle.isOn)) {
      box.checked = toggle.isOn;
      box.dataset.was = String(toggle.isOn);
    }
  }

  /** @param {Prompt} prompt */
  #drawChoices(prompt) {
    const deal = () => this.#session.ask("choose_game", { game: byId("next-game", HTMLSelectElement).value });
    const choices = (prompt.choices ??= prompt.games ? [{ label: gettext("Deal this game"), isMain: true, run: deal }] : []);
    const row = byId("choices");
    refill(row, choices.map(Boolean), () =>
      choices.map((choice, index) =>
        choice ? el("button", { type: "button", onclick: () => this.#prompt.choices?.[index]?.run() }) : el("span"),
      ),
    );
    choices.forEach((choice, index) => {
      const button = row.children[index];
      if (!choice || !(button instanceof HTMLButtonElement)) return;
      button.className = choice.isMain ? "button primary" : "button";
      if (refill(button, [choice.label, row.hidden], () => choice.label)) shrinkToFit(button);
      button.disabled = Boolean(choice.isOff) || (!this.turn.isOpen && !this.#session.socket.hasEnded);
    });
  }
}
