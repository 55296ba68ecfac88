// Choices that stay in this browser, and are shared by its tabs.

const KEY = "pokersite.table";

const DEFAULTS = {
  sound: true,
  fourColour: false,
  bigBlinds: false,
  hotkeys: true,
  lessMotion: false,
  chatAlerts: true,
  /** @type {string[]} Players' ids. */
  muted: [],
  /** The id of the operator's notice that was last closed. */
  dismissedNotice: "",
  /** In big blinds. */
  openingSizes: [2, 2.5, 3],
  /** In percent of the pot. */
  potSizes: [50, 75, 100],
  /** @type {Record<string, number>} The stack to keep, by table and player. */
  autoTopUp: {},
};

/** @type {(() => void)[]} */
const listeners = [];

export const preferences = { ...DEFAULTS, ...stored() };

/** @returns {Partial<typeof DEFAULTS>} */
function stored() {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "{}");
  } catch {
    return {};
  }
}

/** @param {Partial<typeof DEFAULTS>} changes */
function adopt(changes) {
  Object.assign(preferences, changes);
  for (const listener of listeners) listener();
}

/** @param {Partial<typeof DEFAULTS>} changes */
export function prefer(changes) {
  adopt(changes);
  try {
    localStorage.setItem(KEY, JSON.stringify({ ...stored(), ...changes }));
  } catch {
    // Where storage is forbidden, a choice lasts as long as the page.
  }
}

/** @param {() => void} listener */
export function onPreferences(listener) {
  listeners.push(listener);
}

addEventListener("storage", (event) => event.key === KEY && adopt(stored()));
