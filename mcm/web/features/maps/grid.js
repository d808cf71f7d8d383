// How a picture is parted into the tiles that the server sends. See docs/building/data-rooms.md.

/** @import {MapFog} from "../../protocol.js" */
/** @import {Box, Camera, Size} from "./camera.js" */
import { clamp } from "./camera.js";

/** @typedef {{level: number, column: number, row: number}} Tile */

export const SIDE = 256;
const COARSEST = 4;
/** No eye misses what a denser screen could add. */
const DENSEST = 2;
const MOST_IN_VIEW = 120;
/** A tile is stretched by up to a quarter before a finer one is fetched. */
const STRETCH = 1.25;

export function density() {
  return Math.min(devicePixelRatio, DENSEST);
}

/** @param {Tile} tile */
export function nameOf({ level, column, row }) {
  return `${level},${column},${row}`;
}

/** Those that fill the view, no finer than it can show, from the middle out.
 * @param {Camera} camera */
export function tilesInView(camera) {
  const fitting = Math.floor(Math.log2(STRETCH / (camera.scale * density())));
  for (let level = clamp(fitting, 0, COARSEST); ; level++) {
    const tiles = atLevel(camera, level);
    if (tiles.length <= MOST_IN_VIEW || level === COARSEST) return tiles;
  }
}

/** @param {Camera} camera @param {number} level */
function atLevel(camera, level) {
  const side = SIDE << level;
  const corners = [
    { x: 0, y: 0 },
    { x: camera.view.width, y: camera.view.height },
  ];
  const [first, last] = corners.map((corner) => camera.onPicture(camera.toPicture(corner)));
  /** @type {Tile[]} */
  const tiles = [];
  for (let row = Math.floor(first.y / side); row <= last.y / side; row++)
    for (let column = Math.floor(first.x / side); column <= last.x / side; column++)
      tiles.push({ level, column, row });
  const distance = (/** @type {Tile} */ { column, row }) =>
    Math.hypot((column + 0.5) * side - camera.x, (row + 0.5) * side - camera.y);
  return tiles.sort((one, other) => distance(one) - distance(other));
}

/** It changes when the fog on the tile does, and is "" if all of the tile is covered.
 * @param {Tile} tile @param {MapFog | null} fog */
export function lookOf({ level, column, row }, fog) {
  if (!fog) return "open";
  let look = "";
  for (let y = row << level; y < (row + 1) << level; y++)
    for (let x = column << level; x < (column + 1) << level; x++)
      if (fog.tiles[`${x},${y}`]) look += `${x},${y} ${fog.tiles[`${x},${y}`]} `;
  return look;
}

/** The squares around all that is revealed, or the whole picture while nothing is.
 * @param {MapFog} fog @param {Size} picture @returns {Box} */
export function explored(fog, { width, height }) {
  const squares = Object.keys(fog.tiles).map((name) => name.split(",").map(Number));
  if (!squares.length) return { x: 0, y: 0, width, height };
  const [[x, right], [y, bottom]] = [width, height].map((end, axis) => {
    const starts = squares.map((square) => square[axis] * SIDE);
    return [Math.min(...starts), Math.min(Math.max(...starts) + SIDE, end)];
  });
  return { x, y, width: right - x, height: bottom - y };
}

/** @param {Tile} tile @returns {Tile[]} The coarser tiles that hold it, the nearest first. */
export function above({ level, column, row }) {
  const parent = { level: level + 1, column: column >> 1, row: row >> 1 };
  return level === COARSEST ? [] : [parent, ...above(parent)];
}

/** @param {Tile} tile @returns {Tile[]} Its quarters. */
export function below({ level, column, row }) {
  const quarters = level ? [0, 1, 2, 3] : [];
  return quarters.map((n) => ({
    level: level - 1,
    column: 2 * column + (n & 1),
    row: 2 * row + (n >> 1),
  }));
}
