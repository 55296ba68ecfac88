// The grid of levels and breaks. It only holds text: the server reads it, and says what is wrong.
import { parseChips } from "../shared/amounts.js";
import { byId, el, fill } from "../shared/dom.js";
import { gettext, interpolate, pgettext } from "../shared/gettext.js";

// The server reads and writes the rows with these English words. The grid never shows them.
// eslint-disable-next-line site/translated
const [BREAK, ...HEADINGS] = ["Break", "Small", "Big", "Ante", "Minutes"];
const LABELS = [gettext("small blind"), gettext("big blind"), gettext("ante"), gettext("minutes")];

export class Editor {
  #list = byId("levels");
  /** @type {Element | null} New rows go after it. */
  #current = null;
  #changed;

  /** @param {() => void} changed */
  constructor(changed) {
    this.#changed = changed;
    this.#list.addEventListener("input", changed);
    this.#list.addEventListener("focusin", ({ target }) => this.#point(/** @type {Element} */ (target).closest("li")));
    byId("add-level").addEventListener("click", () => this.#add(this.#nextLevel()));
    byId("add-break").addEventListener("click", () => this.#add([BREAK, "", "", "5"]));
  }

  get text() {
    return [HEADINGS, ...[...this.#list.children].map(cellsOf)].map((cells) => cells.join("\t")).join("\n");
  }

  /** The text has a row of headings, and tabs between the cells. */
  set text(text) {
    const rows = text.split(/\r?\n/).slice(1);
    fill(
      this.#list,
      rows.map((row) => this.#row(row.split("\t"))),
    );
    this.#point(null);
  }

  /** @param {{row?: number, reason?: string, message: string} | undefined} problem */
  showProblem(problem) {
    const faulty = this.#list.children[(problem?.row ?? 0) - 2];
    for (const row of this.#list.children) row.classList.toggle("is-faulty", row === faulty);
    const words = faulty ? `${faulty.getAttribute("data-name")}: ${problem?.reason}` : problem?.message;
    byId("levels-problem").textContent = words ?? "";
    return faulty;
  }

  /** @param {string[]} cells */
  #row(cells) {
    const isBreak = cells[0] === BREAK;
    const fields = LABELS.map((label, index) =>
      el("input", {
        value: cells[index],
        inputmode: index < 3 ? "numeric" : null,
        autocomplete: "off",
        maxlength: 20,
        "data-label": label,
      }),
    );
    const onclick = () => {
      const neighbour = row.nextElementSibling ?? row.previousElementSibling;
      row.remove();
      neighbour?.querySelector("button")?.focus();
      this.#point(neighbour);
      this.#changed();
    };
    /** @type {HTMLElement} */
    const row = el(
      "li",
      { class: isBreak ? "level-row is-break" : "level-row" },
      el("span", { "aria-hidden": true }),
      isBreak ? fields[3] : fields,
      el("button", { class: "close", type: "button", "data-label": gettext("remove"), onclick }),
    );
    return row;
  }

  /** @param {string[]} cells */
  #add(cells) {
    const row = this.#row(cells);
    if (this.#current) this.#current.after(row);
    else this.#list.append(row);
    row.querySelector("input")?.focus();
    this.#changed();
  }

  /** Proposes a new level: halfway to the one that follows, or half as much again as the last. */
  #nextLevel() {
    const rows = [...this.#list.children];
    const split = this.#current ? rows.indexOf(this.#current) + 1 : rows.length;
    const levels = (/** @type {Element[]} */ some) => some.filter((row) => !row.matches(".is-break")).map(cellsOf);
    const [before, after] = [levels(rows.slice(0, split)).at(-1), levels(rows.slice(split)).at(0)];
    if (!before) return ["50", "100", "0", "10"];
    const amounts = before.slice(0, 3).map((cell, index) => {
      const chips = parseChips(cell) ?? 0;
      return String(Math.round((chips + ((after && parseChips(after[index])) ?? 2 * chips)) / 2));
    });
    return [...amounts, before[3]];
  }

  /**
   * Numbers the rows, and says where new ones go.
   * @param {Element | null} current
   */
  #point(current) {
    this.#current = current;
    let number = 0;
    /** @type {{number: number} | null} */
    let place = null;
    for (const row of this.#list.children) {
      const isBreak = row.matches(".is-break");
      if (!isBreak) number++;
      const name = interpolate(isBreak ? gettext("Break after level %(number)s") : gettext("Level %(number)s"), { number });
      row.setAttribute("data-name", name);
      fill(row.children[0], isBreak ? pgettext("tournament", "Break") : number);
      for (const part of row.querySelectorAll("[data-label]"))
        part.setAttribute("aria-label", `${name}: ${part.getAttribute("data-label")}`);
      if (row === current) place = { number };
    }
    fill(byId("add-level"), place ? interpolate(gettext("Add a level after %(number)s"), place) : gettext("Add a level"));
    fill(byId("add-break"), place ? interpolate(gettext("Add a break after %(number)s"), place) : gettext("Add a break"));
  }
}

/** @param {Element} row */
function cellsOf(row) {
  const values = [...row.querySelectorAll("input")].map((input) => input.value.replace(/[\s"]+/g, " "));
  return row.matches(".is-break") ? [BREAK, "", "", ...values] : values;
}
