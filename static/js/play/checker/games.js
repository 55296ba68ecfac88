// What each game deals. It is written out here, since a checker cannot take the server's word for it.

/** @typedef {{kind: "board" | "stud" | "draw", first: number, draws: number, pack: string[]}} Game */

const STANDARD = [..."23456789TJQKA"].flatMap((rank) => [..."cdhs"].map((suit) => rank + suit));
const WITH_JOKERS = [...STANDARD, "Jo1", "Jo2"];

/** @type {Record<string, string[]>} */
const PACKS = {
  "short-deck": STANDARD.slice(STANDARD.indexOf("6c")),
  "holdem-jokers": WITH_JOKERS,
  "draw-jokers": WITH_JOKERS,
};

/** @type {[kind: Game["kind"], first: number, draws: number, keys: string[]][]} */
const FAMILIES = [
  ["board", 2, 0, ["holdem", "holdem-jokers", "short-deck"]],
  ["board", 3, 0, ["pineapple", "crazy-pineapple"]],
  ["board", 4, 0, ["omaha", "omaha8"]],
  ["board", 5, 0, ["omaha5", "omaha5-8", "courchevel", "courchevel8"]],
  ["board", 6, 0, ["omaha6"]],
  ["stud", 3, 0, ["stud", "stud8", "razz", "chicago", "black-mariah"]],
  ["draw", 5, 1, ["draw", "draw-deuces", "draw-jokers", "27-single", "a5-single"]],
  ["draw", 5, 3, ["27-triple", "a5-triple", "badacey", "badeucy"]],
  ["draw", 4, 3, ["badugi"]],
];

/** @type {Record<string, Game>} */
export const GAMES = Object.fromEntries(
  FAMILIES.flatMap(([kind, first, draws, keys]) =>
    keys.map((key) => [key, { kind, first, draws, pack: PACKS[key] ?? STANDARD }]),
  ),
);
