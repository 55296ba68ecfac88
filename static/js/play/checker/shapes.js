// Whether a document is a receipt at all. No field that is hashed may hold a space, or two texts could hash alike.
/** @import {ManifestView, TableEvent} from "../../shared/protocol.js" */
/** @import {Receipt} from "./types.js" */
import { GAMES } from "./games.js";
import { FORMAT } from "./scheme.js";

/** @typedef {(value: any) => boolean} Shape */

/** @type {(pattern: RegExp) => Shape} */
const text = (pattern) => (value) => typeof value === "string" && pattern.test(value);
/** @type {(shape: Shape) => Shape} */
const orNull = (shape) => (value) => value === null || shape(value);
/** @type {(shape: Shape) => Shape} */
const optional = (shape) => (value) => value === undefined || shape(value);
/** @type {(shape: Shape, most?: number) => Shape} */
const list = (shape, most = 256) => (value) => Array.isArray(value) && value.length <= most && value.every(shape);
/** @type {(fields: Record<string, Shape>) => Shape} */
const record = (fields) => (value) =>
  typeof value === "object" && value !== null && Object.entries(fields).every(([name, shape]) => shape(value[name]));

/** @type {Shape} */
const whole = (value) => Number.isSafeInteger(value) && value >= 0;
const hash = text(/^[0-9a-f]{64}$/);
const word = text(/^[\w-]{1,64}$/);
const cards = list(text(/^(\w{1,64}|\?\?)$/));
const openings = optional(list(record({ card: word, slot: whole, salt: hash })));

const manifest = record({
  table: whole,
  hand: whole,
  game: (key) => word(key) && Object.hasOwn(GAMES, key),
  button: orNull(whole),
  deck: hash,
  seats: list(record({ seat: whole, player: word, pledge: orNull(hash) })),
  abandoned: list(hash),
});

/** @type {Record<string, Shape>} The events that a checker reads. */
const EVENTS = {
  hand_start: record({
    hand: whole,
    game: word,
    button: orNull(whole),
    players: list(record({ seat: whole, player: word })),
  }),
  deal: record({ seat: whole, cards, openings }),
  hole: record({ seat: whole, cards, openings }),
  show: record({ seat: whole, cards, openings }),
  board: record({ run: whole, cards, openings }),
  rabbit: record({ cards, openings }),
  fold: record({ seat: whole }),
  draw: record({ seat: whole, count: whole }),
  discard: record({ seat: whole, count: whole }),
  discarded: record({ seat: whole, cards }),
  reshuffle: record({}),
};

/** @param {TableEvent} event */
export const isRead = (event) => Object.hasOwn(EVENTS, event.type);

const receipt = record({
  format: (format) => format === FORMAT,
  manifest,
  digest: hash,
  slots: list(hash),
  cards: list(hash),
  seeds: list(orNull(hash)),
  fingerprint: text(/^[0-9a-f]{4}(-[0-9a-f]{4}){3}$/),
  seat: orNull(whole),
  events: list((event) => typeof event?.type === "string" && (!isRead(event) || EVENTS[event.type](event)), Infinity),
  witness: optional(orNull(record({ digest: optional(orNull(hash)), seed: optional(orNull(hash)) }))),
});

/**
 * @param {unknown} value
 * @returns {value is ManifestView}
 */
export const isManifest = (value) => manifest(value);

/**
 * @param {unknown} value
 * @returns {value is Receipt}
 */
export const isReceipt = (value) => receipt(value);
