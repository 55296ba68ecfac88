// What the table's page adds to the types that are derived from the server's.
/** @import {TableEvent, View as EngineView} from "../shared/protocol.js" */

/** @typedef {EngineView & {halted?: boolean}} View The site adds `halted`, which a replay lacks. */
/** @typedef {Record<string, {name: string, how_to_play: string}>} Games */
/** @typedef {{id: string, name: string}} Person */
/** @typedef {{id: number, player: string, name: string, text: string, at: number}} ChatLine */
/** @typedef {{id: number | string, text: string}} Notice From the site's operator, to every table. */
/** @typedef {{type: "ack", id: string, version?: number, balance?: number}} Ack */
/** @typedef {{type: "refused", id: string, code: string, message: string, context: Record<string, unknown>}} Refused */

/**
 * @typedef {object} Hello
 * @property {"hello"} type
 * @property {string} release
 * @property {{id: number, name: string, kind: "house" | "home" | "tournament", public: boolean}} table
 * @property {Person | null} you
 * @property {TableEvent[]} log
 * @property {ChatLine[]} chat
 * @property {Notice | null} notice
 */

/**
 * @typedef {Hello | Ack | Refused
 *   | {type: "frame", now: number, since: number, version: number, events: TableEvent[], view: View}
 *   | {type: "ping", now: number, stalled: boolean}
 *   | {type: "chat", line: ChatLine}
 *   | {type: "notice", notice: Notice | null}
 *   | {type: "link", key: string, path: string}} ServerMessage
 */

export {};
