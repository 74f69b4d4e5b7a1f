// Turning figures into digits. Past 9, two figures typed in quick succession make one digit.

import { extentOf, largestDigit } from "../core/cells.js";
import { input } from "../core/dom.js";
import { retract, select, store } from "../core/store.js";

/** @import {Mode, Work} from "../core/types.js" */

const PAIRING_MS = 1500;

/** @type {{figure: number, time: number, selection: string[], before: Work, after: Work} | null} */
let last = null;

/** @param {Mode} mode @param {number} figure @param {boolean} pencil @param {number} time */
export function typeFigure(mode, figure, pencil, time) {
  const largest = largestDigit(store.work.puzzle);
  const first = last;
  last = null;
  if (
    first?.selection === store.selection &&
    first.after === store.work &&
    time - first.time < PAIRING_MS &&
    first.figure * 10 + figure <= largest
  ) {
    retract(first.before);
    typeDigit(mode, first.figure * 10 + figure, pencil);
  } else if (figure === 0) {
    typeBlank(mode);
  } else if (figure * 10 <= largest) {
    const before = store.work;
    mode.enter?.(figure, pencil);
    last = { figure, time, selection: store.selection, before, after: store.work };
  } else if (figure <= largest) {
    typeDigit(mode, figure, pencil);
  }
}

/** @param {Mode} mode @param {number} digit @param {boolean} pencil */
export function typeDigit(mode, digit, pencil) {
  mode.enter?.(digit, pencil);
  moveOn();
}

/** @param {Mode} mode */
export function typeBlank(mode) {
  mode.erase?.();
  moveOn();
}

/** To the next white cell, for those who copy a puzzle out row by row. */
export function moveOn() {
  const choice = input("move-on");
  if (!choice.checked || !choice.checkVisibility()) return;
  const { cells, white } = extentOf(store.work.puzzle);
  const next = cells.slice(cells.indexOf(store.cursor) + 1).find((cell) => white.has(cell));
  if (next) select(next);
}
