// Where everything lies. Lengths are in the table's own pixels, and `scale` fits those to the screen.
// Each part stays inside its box and no two boxes meet, but for bets and results, which never show together.

/** @typedef {{x: number, y: number, width: number, height: number}} Box */
/** @typedef {{seat: Box, bet: Box, side: "top" | "bottom" | "left" | "right"}} Place */

/**
 * @typedef {object} Plan
 * @property {number} scale
 * @property {number} width
 * @property {number} height
 * @property {Place[]} places Clockwise from the bottom.
 * @property {Box} cloth
 * @property {Box} pots
 * @property {Box} board
 * @property {Box} results
 * @property {Box} idle
 */

// The sizes of a seat are also in seats.css.
const SEAT = { width: 104, height: 78, plate: 49 };
const OWN = { width: 344, height: 80 };
const BET = { width: 70, height: 20 };
const POTS_HEIGHT = 24;

/**
 * For an upright screen, by the number of seats: how many opponents sit along the top, and on each side above and below
 * the board.
 */
const ROWS = [
  [1, 0, 0],
  [2, 0, 0],
  [1, 1, 0],
  [2, 0, 1],
  [1, 1, 1],
  [2, 1, 1],
  [1, 1, 2],
  [2, 1, 2],
  [3, 1, 2],
];

/** For a wide screen: the seats of the right half, from the top, each as an edge and a fraction of the way along it. */
const LANDSCAPE_SEATS = /** @type {["top" | "right" | "bottom", number][][]} */ ([
  [["top", 0]],
  [["top", 0.62]],
  [["top", 0], ["right", 1]],
  [["top", 0.42], ["right", 1]],
  [["top", 0], ["top", 0.8], ["bottom", 0.8]],
  [["top", 0.38], ["right", 1], ["bottom", 0.72]],
  [["top", 0], ["top", 0.6], ["right", 1], ["bottom", 0.72]],
  [["top", 0.23], ["top", 0.7], ["right", 1], ["bottom", 0.72]],
  [["top", 0], ["top", 0.37], ["top", 0.74], ["right", 1], ["bottom", 0.72]],
]);

/**
 * @param {{width: number, height: number}} screen
 * @param {number} seats
 * @returns {Plan}
 */
export function planTable(screen, seats) {
  return screen.width > 1.25 * screen.height ? landscape(screen, seats) : upright(screen, seats);
}

/** @param {Box} box */
export const centreOf = (box) => ({ x: box.x + box.width / 2, y: box.y + box.height / 2 });

/**
 * @param {number} middle
 * @param {number} y
 * @param {{width: number, height: number}} size
 * @returns {Box}
 */
const centred = (middle, y, { width, height }) => ({ x: middle - width / 2, y, width, height });

/**
 * @param {Place["side"]} side
 * @param {number} middle
 * @param {number} y
 * @param {{width: number, height: number}} [size]
 * @returns {Place}
 */
function place(side, middle, y, size = SEAT) {
  const reach = (size.width + BET.width) / 2 + 1;
  const beside = y + SEAT.plate - BET.height / 2;
  const [x, top] = {
    top: [middle, y + size.height],
    bottom: [middle, y - BET.height - 2],
    left: [middle + reach, beside],
    right: [middle - reach, beside],
  }[side];
  return { side, seat: centred(middle, y, size), bet: centred(x, top, BET) };
}

/**
 * @param {{width: number, height: number}} screen
 * @param {number} seats
 * @returns {Plan}
 */
function upright(screen, seats) {
  const [across, above, below] = ROWS[seats - 2];
  const topHeight = SEAT.height + BET.height;
  const lowerRows = Math.max(below, 1); // Even with nobody there, the results need the room.
  const needed = 4 + topHeight + (above + lowerRows) * SEAT.height + POTS_HEIGHT + 58 + OWN.height + 6;
  const scale = Math.min(screen.width / (across === 3 ? 380 : 360), screen.height / needed, 1.6);
  const [width, height] = [Math.min(screen.width / scale, 460), Math.min(screen.height / scale, 680)];
  const middle = width / 2;

  const boardHeight = 58 + Math.min((height - needed) / 2, 46);
  const own = { ...OWN, height: OWN.height + Math.min((height - needed) / 8, 16) };
  const gap = (height - needed - (boardHeight - 58) - (own.height - OWN.height)) / (above + lowerRows + 2);
  const upper = 4 + topHeight + gap;
  const ownTop = height - own.height - 2;
  const band = POTS_HEIGHT + boardHeight + 2;
  const potsTop = above
    ? upper + SEAT.height + gap
    : Math.max(upper, Math.min((height - band) / 2 - 10, ownTop - band - SEAT.height - 30));
  const boardTop = potsTop + POTS_HEIGHT;
  const lower = potsTop + band;
  const lowerGap = (ownTop - lower - below * SEAT.height) / (below + 1);

  const inset = SEAT.width / 2 + 4;
  const rows = [
    ...(above ? [upper] : []),
    ...Array.from({ length: below }, (_, row) => lower + lowerGap + row * (SEAT.height + lowerGap)),
  ];
  const spread = across === 3 ? middle - inset - 6 : 160;
  const top = Array.from({ length: across }, (_, index) => middle + (index - (across - 1) / 2) * spread);
  const places = [
    place("bottom", middle, ownTop, own),
    ...rows.map((y) => place("left", inset, y)).reverse(),
    ...top.map((x) => place("top", x, 4)),
    ...rows.map((y) => place("right", width - inset, y)),
  ];
  const column = below ? width - 2 * (SEAT.width + 9) : 280;
  return {
    scale,
    width,
    height,
    places,
    cloth: centred(middle, 44, { width: width - 36, height: height - 44 - 34 }),
    pots: centred(middle, potsTop, { width: width - 40, height: POTS_HEIGHT }),
    board: centred(middle, boardTop, { width: width - 60, height: boardHeight }),
    results: centred(middle, lower, { width: column, height: ownTop - lower - 2 }),
    idle: centred(middle, potsTop, { width: width - 60, height: POTS_HEIGHT + boardHeight }),
  };
}

/**
 * @param {{width: number, height: number}} screen
 * @param {number} seats
 * @returns {Plan}
 */
function landscape(screen, seats) {
  const needed = 296;
  const scale = Math.min(screen.width / (seats > 6 ? 830 : 790), screen.height / needed, 1.9);
  const [width, height] = [Math.min(screen.width / scale, 880), Math.min(screen.height / scale, 490)];
  const middle = width / 2;
  const spare = height - needed;
  const margin = 2 + spare / 20;
  const [highest, lowest] = [margin, height - margin - SEAT.height];
  const reach = middle - SEAT.width / 2 - 10 - margin / 2;
  const radius = (lowest - highest) / 2;

  /** @type {(side: Place["side"], offset: number) => Place} */
  const onRim = (side, offset) => {
    const intoCurve = Math.min(Math.max(Math.abs(offset) - (reach - radius), 0), radius);
    const drop = radius - Math.sqrt(radius ** 2 - intoCurve ** 2);
    const spot = place(side, middle + offset, side === "bottom" ? lowest - drop : highest + drop);
    if (side === "top" || side === "bottom") spot.bet.x -= Math.sign(offset) * Math.min(intoCurve / 3, 30);
    return spot;
  };
  const half = LANDSCAPE_SEATS[seats - 2];
  const ownTop = height - margin - OWN.height;
  const places = [
    place("bottom", middle, ownTop, OWN),
    ...half.map(([side, part]) => onRim(side === "right" ? "left" : side, -part * reach)).reverse(),
    ...half.filter(([, part]) => part).map(([side, part]) => onRim(side, part * reach)),
  ];
  const potsTop = highest + SEAT.height + BET.height + spare / 4.5;
  const boardHeight = 54 + spare / 4;
  const under = potsTop + POTS_HEIGHT + boardHeight + 2;
  return {
    scale,
    width,
    height,
    places,
    cloth: centred(middle, highest + 42, { width: 2 * reach + 20, height: 2 * radius + 8 }),
    pots: centred(middle, potsTop, { width: 330, height: POTS_HEIGHT }),
    board: centred(middle, potsTop + POTS_HEIGHT, { width: 340, height: boardHeight }),
    results: centred(middle, under, {
      width: spare > 60 ? 380 : 2 * reach - SEAT.width - 16,
      height: ownTop - under - 2,
    }),
    idle: centred(middle, potsTop - BET.height, { width: 340, height: ownTop - potsTop + BET.height - 4 }),
  };
}
