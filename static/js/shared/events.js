/** @import {TableEvent} from "./protocol.js" */

/**
 * The events of some types, typed as such.
 * @template {TableEvent["type"]} Type
 * @param {TableEvent[]} events
 * @param {...Type} types
 */
export const ofType = (events, ...types) =>
  /** @type {(TableEvent & {type: Type})[]} */ (events.filter(({ type }) => types.some((wanted) => wanted === type)));
