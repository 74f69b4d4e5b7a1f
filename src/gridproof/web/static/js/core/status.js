// The badge above the grid. Its tone is a verdict's name, "checking" or "plain".

import { part, say } from "./dom.js";

/** @param {string} tone @param {string} text @param {boolean} stale A newer one is on its way. */
export function showStatus(tone, text, stale = false) {
  part("status").ariaBusy = String(stale);
  part("status").dataset.tone = tone;
  say("status", text);
}
