// What the replayer's page is given.
/** @import {TableEvent, View} from "../shared/protocol.js" */

/**
 * @typedef {object} Frame
 * @property {TableEvent[]} events
 * @property {Partial<View>} view The parts that change.
 * @property {{seat: number, call: number, pot: number} | null} odds The pot odds of whoever faces a bet next.
 */

/**
 * @typedef {object} Street
 * @property {string} name
 * @property {number} step The frame that deals it.
 * @property {{seat: number, cards: string[]}[]} hands The hands whose equity can be asked for.
 */

/**
 * @typedef {object} Replay
 * @property {View} view The parts that never change.
 * @property {Frame[]} frames
 * @property {[name: string, step: number][]} stops Each street, and the result.
 * @property {Street[]} streets
 * @property {boolean} [is_onlooker] The reader is not the player whose view this is.
 */

export {};
