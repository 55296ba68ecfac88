// What the table's page is given as it loads. The socket's types are in shared/protocol.d.ts.

/** @typedef {Record<string, {name: string, how_to_play: string}>} Games */
/** @typedef {{key: string, release: string, games: Games, notes: string[], tournament: string | null}} Page */

export {};
