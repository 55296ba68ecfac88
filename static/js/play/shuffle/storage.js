// What this browser notes at a table, for its other tabs and for after a reload. Each note has a key of its own, so
// that tabs never write over each other's. Where storage is forbidden or full, notes last as long as the page.
/** @import {ManifestView} from "../../shared/protocol.js" */
/** @import {Receipt, Witness} from "../checker/types.js" */

const PREFIX = "pokersite.shuffle.";

/** @template Note */
class Notes {
  /** @type {Map<string, Note & {at: number}>} */
  #unstored = new Map();
  #prefix;
  #most;

  /**
   * @param {string} kind
   * @param {number} most How many are kept.
   */
  constructor(kind, most) {
    this.#prefix = `${PREFIX}${kind}.`;
    this.#most = most;
  }

  /**
   * @param {string} name
   * @returns {(Note & {at: number}) | null}
   */
  get(name) {
    try {
      return this.#unstored.get(name) ?? JSON.parse(localStorage.getItem(this.#prefix + name) ?? "null");
    } catch {
      return null;
    }
  }

  /**
   * @param {string} name
   * @param {Note} note
   */
  set(name, note) {
    const dated = { at: Date.now(), ...note };
    try {
      localStorage.setItem(this.#prefix + name, JSON.stringify(dated));
      this.#unstored.delete(name);
    } catch {
      this.#unstored.set(name, dated);
    }
    if (this.#names().length <= this.#most * 1.25) return;
    for (const [old] of this.all().slice(0, -this.#most)) this.delete(old);
  }

  /** @param {string} name */
  delete(name) {
    this.#unstored.delete(name);
    try {
      localStorage.removeItem(this.#prefix + name);
    } catch {
      // Storage is forbidden, so the note was never in it.
    }
  }

  /** Returns every note with its name, the oldest first. */
  all() {
    return this.#names()
      .flatMap((name) => {
        const note = this.get(name);
        return note ? [/** @type {const} */ ([name, note])] : [];
      })
      .sort(([, one], [, other]) => one.at - other.at);
  }

  /** @param {() => void} listener Called when another tab writes one. */
  onChange(listener) {
    addEventListener("storage", ({ key }) => key?.startsWith(this.#prefix) && listener());
  }

  #names() {
    const names = new Set(this.#unstored.keys());
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(this.#prefix));
      for (const key of keys) names.add(key.slice(this.#prefix.length));
    } catch {
      // Storage is forbidden, so all the notes are in memory.
    }
    return [...names];
  }
}

/**
 * @typedef {object} HandNote What this browser saw of one hand while it was played.
 * @property {string} [digest] The digest of the hand's last manifest.
 * @property {string[]} [abandoned] The digests of the decks that the manifest says were called off.
 * @property {string} [fault] Why the hand must fail, whatever is dealt.
 * @property {string} [fingerprint]
 */

/**
 * @typedef {object} Alarm
 * @property {string} place The table's name.
 * @property {number} hand
 * @property {string} reason
 * @property {Receipt | null} receipt
 * @property {boolean} isAcknowledged
 */

/** @type {Notes<{seed: string, digest: string | null}>} By pledge, with the one digest that each was revealed for. */
export const seeds = new Notes("seed", 400);
/** @type {Notes<HandNote>} By table and hand. */
export const handNotes = new Notes("hand", 200);
/** @type {Notes<Alarm>} By table and hand. */
export const alarms = new Notes("alarm", 20);

/**
 * Makes a receipt's `witness` field, which holds the digest and the seed that this browser noted at the table.
 * @param {ManifestView} manifest The manifest of the deck that was dealt.
 * @param {number | null} seat
 * @param {string} [seen] The digest that was last seen before the deal.
 * @returns {Witness}
 */
export function witnessOf(manifest, seat, seen) {
  const pledge = manifest.seats.find((entry) => entry.seat === seat)?.pledge;
  const mine = pledge ? seeds.get(pledge) : null;
  const digest = seen ?? mine?.digest ?? null;
  return { digest, seed: mine && digest && mine.digest === digest ? mine.seed : null };
}
