// Cell names and the grid's extent. Rows and columns count from 1, as in the names.

/** @import {Puzzle} from "./types.js" */

/** @param {number} row @param {number} col */
export const cellAt = (row, col) => `r${row}c${col}`;

/** @param {string} cell @returns {[number, number]} */
export function placeOf(cell) {
  const split = cell.indexOf("c");
  return [Number(cell.slice(1, split)), Number(cell.slice(split + 1))];
}

/** @param {string[]} cells */
export function inReadingOrder(cells) {
  const places = cells.map(placeOf).sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  return places.map(([row, col]) => cellAt(row, col));
}

/** @param {Puzzle} puzzle */
export const largestDigit = (puzzle) => (puzzle.kind === "kakuro" ? 9 : puzzle.rows);

/** @typedef {{top: number, left: number, cells: string[], white: Set<string>}} Extent */
/** @type {WeakMap<Puzzle, Extent>} */
const extents = new WeakMap();

/** A Kakuro without a clue border is drawn with one, as row or column 0. @param {Puzzle} puzzle */
export function extentOf(puzzle) {
  const known = extents.get(puzzle);
  if (known) return known;
  const inRuns = puzzle.kind === "kakuro" ? (puzzle.cages ?? []).flatMap((run) => run.cells) : null;
  const top = inRuns?.some((cell) => cell.startsWith("r1c")) ? 0 : 1;
  const left = inRuns?.some((cell) => cell.endsWith("c1")) ? 0 : 1;
  const cells = [];
  for (let row = top; row <= puzzle.rows; row++) {
    for (let col = left; col <= puzzle.cols; col++) cells.push(cellAt(row, col));
  }
  const extent = { top, left, cells, white: new Set(inRuns ?? cells) };
  extents.set(puzzle, extent);
  return extent;
}

/** The cell of the grid that is nearest. @param {Puzzle} puzzle @param {number[]} place */
export function nearestCell(puzzle, [row, col]) {
  const { top, left } = extentOf(puzzle);
  return cellAt(
    Math.min(Math.max(row, top), puzzle.rows),
    Math.min(Math.max(col, left), puzzle.cols),
  );
}

/**
 * @template T
 * @param {Record<string, T> | undefined} record
 * @param {(cell: string) => boolean} keep
 */
export function only(record, keep) {
  return Object.fromEntries(Object.entries(record ?? {}).filter(([cell]) => keep(cell)));
}

/** @template T @param {Record<string, T> | undefined} record @param {string[]} cells */
export function without(record, cells) {
  return only(record, (cell) => !cells.includes(cell));
}
