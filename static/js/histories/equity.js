// Each street's equity. The server works out one street at a time.
/** @import {Playback} from "./playback.js" */
/** @import {Replay, Street} from "./types.js" */
import { percent } from "../play/felt/seat.js";
import { cardText } from "../shared/cards.js";
import { byId, el, fill } from "../shared/dom.js";
import { gettext, interpolate, ngettext, pgettext } from "../shared/gettext.js";
import { Refusal, getJson } from "../shared/http.js";
import { streetLabel } from "./streets.js";

/** @typedef {{equity: number[], exact: boolean, assumption: string | null}} Answer */

const ATTEMPTS = 5;
const RETRY_MS = 1000;

/**
 * @param {Replay} replay
 * @param {Playback} playback
 * @param {Map<number, string>} names
 * @returns {() => void} A function that draws it.
 */
export function startEquity({ streets, frames }, playback, names) {
  const asked = streets.filter((street) => street.hands.length);
  const hands = asked.flatMap((street) => street.hands);
  const mine = frames[0].view.me?.seat;
  const seats = [...new Set(hands.map((hand) => hand.seat))].sort((a, b) => Number(b === mine) - Number(a === mine));
  const hasDiscards = frames.some(({ events }) => ["draw", "discard"].includes(events[0].type));
  /** @type {Map<Street, Answer | null>} Null if the server could not say. */
  const answers = new Map();
  const current = () => streets.filter((street) => street.step <= playback.step).at(-1);

  /** @type {(street: Street, seat: number) => string} */
  function figure(street, seat) {
    const [answer, place] = [answers.get(street), street.hands.findIndex((hand) => hand.seat === seat)];
    if (place < 0) return "";
    return answer ? percent(answer.equity[place]) : answer === null ? "?" : "…";
  }

  /** @param {Street | undefined} now */
  function table(now) {
    const head = asked.map((street) => el("th", { scope: "col", "aria-current": street === now }, streetLabel(street.name)));
    const rows = seats.map((seat) => {
      const cards = now?.hands.find((hand) => hand.seat === seat)?.cards ?? [];
      return el(
        "tr",
        null,
        el("th", { scope: "row" }, el("bdi", null, names.get(seat)), el("small", null, holding(cards))),
        asked.map((street) => el("td", { class: street === now ? "now" : null }, figure(street, seat))),
      );
    });
    return el(
      "table",
      null,
      el("thead", null, el("tr", null, el("th", { scope: "col" }, gettext("Hand")), head)),
      el("tbody", null, rows),
    );
  }

  /** @param {Street} now */
  function summaryLine(now) {
    const known = now.hands.filter(({ cards }) => !cards.includes("??"));
    const hidden = now.hands.length - known.length;
    // Translators: Against this many random hands. Room is tight.
    const versus = ngettext("vs %(count)s random", "vs %(count)s random", hidden);
    return [
      known.length > 0 && gettext("Equity"),
      ...seats
        .filter((seat) => known.some((hand) => hand.seat === seat))
        .map((seat) => el("span", null, el("bdi", null, names.get(seat)), " ", el("strong", null, figure(now, seat)))),
      known.length > 0 && hidden > 0 && el("span", null, el("bdi", null, interpolate(versus, { count: hidden }))),
    ];
  }

  function draw() {
    const now = current();
    fill(byId("equity-table"), table(now));
    fill(byId("assumed"), assumptions(hands, [...answers.values()], hasDiscards));
    fill(byId("chances"), now && frames[playback.step].view.hand?.phase !== "over" && summaryLine(now));
  }

  /** Fetches the streets one by one, starting with the one that is shown. */
  async function fetchNext() {
    const wanted = asked.filter((street) => !answers.has(street));
    const street = wanted.find((candidate) => candidate === current()) ?? wanted[0];
    if (!street) return;
    answers.set(street, await ask(streets.indexOf(street)));
    draw();
    await fetchNext();
  }

  if (!asked.length) {
    byId("equity-table").hidden = true;
    fill(byId("assumed"), gettext("No hand was shown, so there is nothing to compare."));
    return () => {};
  }
  fetchNext();
  return draw;
}

/**
 * @param {number} street
 * @returns {Promise<Answer | null>}
 */
async function ask(street) {
  for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
    const answer = await getJson(`equity/${street}/`).catch((error) => error);
    if (!(answer instanceof Error)) return answer;
    if (!(answer instanceof Refusal) || (answer.status && answer.status !== 503)) break;
    await new Promise((resolve) => setTimeout(resolve, attempt * RETRY_MS));
  }
  return null;
}

/**
 * @param {Street["hands"]} hands
 * @param {(Answer | null)[]} answers
 * @param {boolean} hasDiscards
 */
function assumptions(hands, answers, hasDiscards) {
  const sentences = [
    gettext("Each hand’s share of one pot, if nobody else folded."),
    hasDiscards && gettext("Cards that are about to be discarded do not count."),
    hands.some(({ cards }) => cards.includes("??")) &&
      gettext("Hidden cards count as random, and a hidden hand only if it stayed to the end of the street."),
    ...new Set(answers.map((answer) => answer?.assumption)),
    answers.some((answer) => answer && !answer.exact) && gettext("Some figures are sampled."),
    answers.includes(null) && gettext("A question mark is a figure that the server could not give. Reload to try again."),
  ];
  return sentences.filter(Boolean).join(" ");
}

/** @param {string[]} cards */
function holding(cards) {
  const known = cards.filter((code) => code !== "??").flatMap((code) => [cardText(code), el("wbr")]);
  return [...known, cards.includes("??") && (known.length ? " + " : "") + pgettext("unknown cards", "random")];
}
