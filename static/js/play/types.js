// The shapes in docs/protocol.md.

/**
 * @typedef {object} Settings
 * @property {string[]} games
 * @property {boolean} dealers_choice
 * @property {number} hands_per_game
 * @property {number} seats
 * @property {number} decimals
 * @property {number} small_blind
 * @property {number} big_blind
 * @property {number} ante
 * @property {boolean} big_blind_ante
 * @property {boolean} straddle
 * @property {boolean} free_entry
 * @property {number} bet_cap
 * @property {number} min_buy_in
 * @property {number} max_buy_in
 * @property {boolean} approve_buy_ins
 * @property {number} action_seconds
 * @property {number} time_bank_seconds
 * @property {number} sit_out_minutes
 * @property {boolean} manual
 * @property {boolean} tournament
 * @property {number} rake_basis_points
 * @property {number} rake_cap
 * @property {boolean} no_flop_no_drop
 * @property {boolean} run_it_twice
 * @property {boolean} rabbit_hunting
 * @property {boolean} hole_card_tiebreak
 * @property {number} seven_deuce_bounty
 * @property {number} bomb_pot_every
 * @property {number} bomb_pot_big_blinds
 */

/**
 * @typedef {object} Game
 * @property {string} key
 * @property {string} limit
 * @property {string} title
 * @property {boolean} has_blinds
 * @property {number} cards
 * @property {number} board
 * @property {string[]} shares
 * @property {number} ante
 * @property {number} bring_in
 */

/**
 * @typedef {object} SeatHand
 * @property {number} bet
 * @property {string[]} cards
 * @property {string[]} up
 * @property {boolean} folded
 * @property {boolean} mucked
 * @property {boolean} all_in
 * @property {string | null} last_action
 * @property {number[]} drew
 * @property {string[]} hand_names
 * @property {number | null} equity
 */

/**
 * @typedef {object} Seat
 * @property {string} player
 * @property {string} name
 * @property {boolean} bot
 * @property {number} stack
 * @property {boolean} reserved
 * @property {number} requested
 * @property {boolean} sitting_out
 * @property {boolean} leaving
 * @property {number} time_bank
 * @property {SeatHand | null} hand
 */

/**
 * @typedef {object} Award
 * @property {number} seat
 * @property {number} amount
 * @property {number} pot
 * @property {number} run
 * @property {string | null} share
 * @property {string | null} description
 * @property {string[] | null} cards
 */

/**
 * @typedef {object} Hand
 * @property {number} number
 * @property {"bet" | "discard" | "vote" | "deal" | "show" | "over"} phase
 * @property {string} street
 * @property {number} street_number
 * @property {boolean} bomb_pot
 * @property {string[][]} boards
 * @property {number} runs
 * @property {number} price
 * @property {{amount: number, seats: number[]}[]} pots
 * @property {number} total
 * @property {Award[]} awards
 * @property {number} rake
 * @property {string[]} rabbit
 */

/**
 * @typedef {object} Legal
 * @property {string[]} actions
 * @property {number} call
 * @property {number | null} min_to
 * @property {number | null} max_to
 * @property {number} min_discards
 * @property {number} max_discards
 */

/**
 * @typedef {object} Me
 * @property {number} seat
 * @property {string[]} cards
 * @property {string[]} hand_names
 * @property {string[]} [first_board_names] Once there are two boards, `hand_names` is for the second.
 * @property {Legal | null} legal
 * @property {{game: string, title: string}[] | null} choices
 * @property {boolean} can_show
 * @property {boolean} can_rabbit
 * @property {number} holding
 * @property {number} top_up
 * @property {number | null} expires
 * @property {boolean} absent
 * @property {boolean} owes_big_blind
 * @property {boolean} owes_small_blind
 * @property {boolean} auto_muck
 * @property {boolean} straddle
 * @property {boolean} wait_for_big_blind
 */

/** @typedef {"break" | "paused" | "hand_for_hand" | "players" | "rebuy" | "deal"} Hold Why a tournament's table waits. */
/** @typedef {{id: number, seat: number, started: number, bank_from: number, ends: number}} Turn */

/**
 * @typedef {object} View
 * @property {Settings} settings
 * @property {Settings | null} next_settings
 * @property {Game} game
 * @property {string | null} next_game
 * @property {(Seat | null)[]} seats
 * @property {number | null} button
 * @property {Hand | null} hand
 * @property {Turn | null} turn
 * @property {number | null} deal_at
 * @property {{manifest: import("./checker/types.js").Manifest, digest: string} | null} seal
 * @property {{player: string, name: string}[]} waiting
 * @property {string[]} hosts
 * @property {boolean} paused
 * @property {boolean} closing
 * @property {boolean} closed
 * @property {boolean} halted
 * @property {boolean} bomb_pot_next
 * @property {number | null} level
 * @property {Hold | null} hold
 * @property {Me | null} me
 */

/** @typedef {{type: string, [field: string]: any}} TableEvent Its fields depend on its type. */
/** @typedef {Record<string, {name: string, how_to_play: string}>} Games */
/** @typedef {{id: string, name: string}} Person */
/** @typedef {{id: number, player: string, name: string, text: string, at: number}} ChatLine */
/** @typedef {{id: number | string, text: string}} Notice From the site's operator, to every table. */
/** @typedef {{id: string, version?: number, balance?: number}} Ack */

/**
 * @typedef {object} Hello
 * @property {string} release
 * @property {{id: number, name: string, kind: "house" | "home" | "tournament", public: boolean}} table
 * @property {Person | null} you
 * @property {TableEvent[]} log
 * @property {ChatLine[]} chat
 */

export {};
