// A message above the grid that stays until it is dismissed.

import { button, part, say } from "./dom.js";

/** @param {string} text @param {{label: string, run: () => void}} [action] */
export function notify(text, action) {
  say("notice-text", text);
  say("notice-action", action?.label ?? "");
  button("notice-action").hidden = !action;
  button("notice-action").onclick = action?.run ?? null;
  part("notice").hidden = false;
}

button("notice-close").onclick = () => {
  part("notice").hidden = true;
};
