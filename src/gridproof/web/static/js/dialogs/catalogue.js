// What this gridproof offers: its examples and its formats.

import { Question } from "../core/server.js";

/** @typedef {{name: string, detail?: string, puzzle?: import("../core/types.js").Puzzle, warnings?: string[]}} Offer */

/** @type {Question<{examples: Offer[], formats: Record<string, string>, pictures: string[]}>} */
export const catalogue = new Question("catalogue");

export function loadCatalogue() {
  if (!catalogue.fresh && !catalogue.pending) catalogue.send({});
}
