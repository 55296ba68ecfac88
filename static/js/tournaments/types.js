// What tables/tournaments/views/status.py sends. Prices and prizes come written out; chips are numbers.

/**
 * @typedef {object} Stage A level, or the break after it. Times are milliseconds of play.
 * @property {number} number
 * @property {boolean} is_break
 * @property {number} starts
 * @property {number} ends
 * @property {number} small_blind
 * @property {number} big_blind
 * @property {number} ante
 */

/**
 * @typedef {object} Summary
 * @property {number} now
 * @property {"registering" | "running" | "finished" | "cancelled"} status
 * @property {number | null} starts_at
 * @property {number | null} starts_with The size of a sit-and-go.
 * @property {boolean} paused
 * @property {"admin" | "host" | "absence" | null} pause_reason
 * @property {string | null} why_paused The reason as a sentence.
 * @property {boolean} awaits_re_entry One player is left, and others may still enter again.
 * @property {boolean} ticking
 * @property {boolean} [runs_offline] The clock of a tournament in person runs on while the site cannot be reached.
 * @property {number} played
 * @property {Stage[]} stages This one, and those to come.
 * @property {boolean} hand_for_hand
 * @property {boolean} takes_entries
 * @property {number} entrants
 * @property {number} remaining
 * @property {number} average
 * @property {string} pool
 * @property {number} paid
 * @property {string[]} prizes The first few.
 * @property {{place: number, amount: string}} next_prize
 * @property {string[]} winners
 * @property {number} page_ms The least time between a page's costlier fetches. It grows with the field.
 */

/** @typedef {{chips: number, price: string}} Offer */
/** @typedef {{name: string, url: string}} Place */

/**
 * @typedef {object} Entrant
 * @property {Place | null} table
 * @property {number} rank
 * @property {number | null} place
 * @property {number} re_entries
 * @property {boolean} removed
 * @property {string | null} prize
 * @property {string | null} bounties
 * @property {Offer | null} re_entry
 * @property {boolean} is_awaited The tournament waits for their answer about re-entry before it ends.
 * @property {Offer | null} rebuy
 * @property {Offer | null} add_on
 * @property {boolean} may_deal
 */

/**
 * @typedef {object} Deal
 * @property {number} id
 * @property {string} method
 * @property {string} by
 * @property {number | null} lapses_at
 * @property {{player: string, amount: string, agreed: boolean}[]} shares None until the hand in play has ended.
 */

/** @typedef {Summary & {me: Entrant | null, is_host: boolean, deal: Deal | null, elsewhere: Place | null}} OwnSummary */

export {};
