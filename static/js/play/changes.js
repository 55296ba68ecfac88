// Turns the socket's `change` messages back into whole frames, so that the rest of the page knows only those.
/** @import {ChangeMessage, FrameMessage} from "../shared/protocol.js" */

/**
 * @param {FrameMessage} frame The one before. It is left as it is.
 * @param {ChangeMessage} change
 * @returns {FrameMessage}
 */
export function frameAfter(frame, { version, now, events, own_events = [], view, me }) {
  const all = [...events];
  for (const [place, event] of /** @type {[number, any][]} */ (own_events)) all.splice(place, 0, event);
  const changed = withDifference(frame.view, me === undefined ? view : { ...view, me });
  return { type: "frame", now, since: frame.version, version, events: all, view: changed };
}

/** @type {(old: any, difference: any) => any} */
function withDifference(old, difference) {
  if (old === null || typeof old !== "object" || difference?.constructor !== Object) return difference;
  const copy = Array.isArray(old) ? [...old] : { ...old };
  for (const [key, part] of Object.entries(difference)) copy[key] = withDifference(old[key], part);
  return copy;
}
