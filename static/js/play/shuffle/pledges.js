// Pledging, revealing, and noting what was sealed: the client's rules in docs/fair-deal.md. It needs no timer, since a
// hidden tab's are slowed.
/** @import {ManifestView, TableEvent, TableView} from "../../shared/protocol.js" */
/** @import {Session} from "../session.js" */
import { digestOf, freshSeed, hash, pledgeOf } from "../checker/scheme.js";
import { isManifest } from "../checker/shapes.js";
import { handNotes, seeds } from "./storage.js";

const RENEW_MS = 30 * 60_000; // The server keeps a pledge for an hour.
const RESTORE_MS = 10 * 60_000;

export class Pledges {
  /** When the server was last given a pledge that it still holds. */
  #pledgedAt = -Infinity;
  /** The digest that was last answered on this connection. */
  #answered = "";
  /** @type {number | null} A hand that was seen sealed and not yet dealt, with no frame missed since. */
  #awaited = null;
  #session;
  #table;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    // Notes are filed by the table's link and not its id, since an earlier site at this address had the same ids.
    this.#table = hash("link", session.socket.key).slice(0, 16);
  }

  /**
   * What notes about a hand are filed under.
   * @param {number | string} hand
   */
  nameOf(hand) {
    return `${this.#table}.${hand}`;
  }

  /**
   * @param {TableView} view
   * @param {TableEvent[]} events
   */
  follow(view, events) {
    if (!this.#session.isContinuous) this.#startAfresh(view);
    for (const event of events) {
      if (event.type === "hand_start") this.#expect(event.hand, null);
      // A hand that was sealed and dealt in one frame has used up a pledge too, or shows that one was lost.
      if (event.type === "shuffle" && event.digest !== this.#answered) this.#pledgedAt = -Infinity;
    }
    const seed = view.seal ? this.#answer(view.seal.manifest) : undefined;
    if (!view.me) this.#pledgedAt = -Infinity;
    else if (Date.now() - this.#pledgedAt > RENEW_MS) this.#pledge(seed);
  }

  /** @param {TableView} view */
  #startAfresh({ hand, seal }) {
    [this.#pledgedAt, this.#answered, this.#awaited] = [-Infinity, "", null];
    // A site that was restored from a backup honestly deals its latest hands again, so old notes on those are dropped.
    const next = seal?.manifest?.hand ?? (hand?.number ?? 0) + 1;
    for (const [name, { at }] of handNotes.all()) {
      const isAhead = name.startsWith(this.nameOf("")) && Number(name.split(".")[1]) >= next;
      if (isAhead && Date.now() - at > RESTORE_MS) handNotes.delete(name);
    }
  }

  /**
   * Carries a seal's note over to a renumbered hand, so that the server cannot escape a seal by renumbering.
   * @param {number} hand
   * @param {number | null} awaited
   */
  #expect(hand, awaited) {
    const skipped = this.#awaited !== null && this.#awaited !== hand && handNotes.get(this.nameOf(this.#awaited));
    if (skipped && !handNotes.get(this.nameOf(hand))) handNotes.set(this.nameOf(hand), { digest: skipped.digest });
    this.#awaited = awaited;
  }

  /**
   * Notes a manifest, and returns the seed to reveal for it.
   * @param {ManifestView} manifest
   */
  #answer(manifest) {
    if (!isManifest(manifest)) return undefined;
    const digest = digestOf(manifest);
    if (digest === this.#answered) return undefined;
    [this.#answered, this.#pledgedAt] = [digest, -Infinity];
    this.#expect(manifest.hand, manifest.hand);
    if (!this.#note(manifest, digest)) return undefined;

    const pledge = manifest.seats.find(({ player }) => player === this.#session.you?.id)?.pledge;
    const mine = pledge && seeds.get(pledge);
    if (!mine || (mine.digest ?? digest) !== digest) return undefined;
    seeds.set(pledge, { ...mine, digest });
    return mine.seed;
  }

  /**
   * Notes a manifest, and returns whether the seed may be revealed for it.
   * @param {ManifestView} manifest
   * @param {string} digest
   */
  #note({ table, hand, abandoned }, digest) {
    const earlier = handNotes.get(this.nameOf(hand));
    // A tab that lags may only now see what another has seen dealt or abandoned.
    if (earlier?.digest === digest) return !earlier.fault && !earlier.fingerprint;
    if (earlier?.fault || earlier?.abandoned?.includes(digest)) return false;
    const isReplaced = earlier?.digest && !abandoned.includes(earlier.digest);
    const fault = isReplaced ? "manifest_replaced" : table !== this.#session.hello?.table.id && "wrong_hand";
    handNotes.set(this.nameOf(hand), fault ? { digest, ...earlier, fault } : { ...earlier, digest, abandoned });
    return !fault;
  }

  /** @param {string} [revealed] */
  #pledge(revealed) {
    const { hello, you, socket } = this.#session;
    if (!hello || !you) return;
    const seed = freshSeed();
    const pledge = pledgeOf(hello.table.id, you.id, seed);
    seeds.set(pledge, { seed, digest: null });
    socket.post("seed", { seed: revealed, pledge });
    this.#pledgedAt = Date.now();
  }
}
