// Puts the page together.

import { showDetails } from "./compose/details.js";
import { compose, wantsTotal } from "./compose/mode.js";
import { button, chosen, find, part } from "./core/dom.js";
import { keepWork } from "./core/saved.js";
import { onRefresh, redo, refresh, selectFirstCell, store, undo } from "./core/store.js";
import "./core/theme.js";
import { showExport } from "./dialogs/export.js";
import { showOpen } from "./dialogs/open.js";
import { board, showBoard } from "./grid/board.js";
import { showKeypad, watchKeys } from "./grid/keys.js";
import { watchPointer } from "./grid/pointer.js";
import { play } from "./play/mode.js";
import { watch } from "./watch.js";

/** @type {Record<string, import("./core/types.js").Mode>} */
const MODES = { compose, play, watch };
const mode = () => MODES[chosen("mode")];

function show() {
  const focused = document.activeElement;
  document.body.dataset.mode = chosen("mode");
  for (const [name, other] of Object.entries(MODES)) {
    part(`${name}-panel`).hidden = other !== mode();
    if (other !== mode()) other.rest();
  }
  showBoard(mode().show());
  showKeypad(mode(), mode() === compose && wantsTotal());
  showDetails();
  showOpen();
  showExport();
  button("undo").disabled = !store.past.length;
  button("redo").disabled = !store.future.length;
  // A button may have done away with itself, and the keyboard needs somewhere to be.
  if (
    focused &&
    focused !== board &&
    (!focused.checkVisibility() || focused.matches(":disabled"))
  ) {
    board.focus({ preventScroll: true });
  }
}

button("undo").onclick = undo;
button("redo").onclick = redo;
button("keys").onclick = () => find("keys-dialog", HTMLDialogElement).showModal();
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.querySelector(".close")?.addEventListener("click", () => dialog.close());
}
// Radio buttons, boxes and sliders hold their own state, which the views read.
document.addEventListener("input", refresh);
// After a click on one, the arrow keys should move in the grid and not along the choices.
document.addEventListener("click", ({ target, detail }) => {
  if (
    detail &&
    target instanceof Element &&
    target.closest("label:has([type=radio]):not(dialog *)")
  ) {
    setTimeout(
      () => document.activeElement?.matches("[type=radio]") && board.focus({ preventScroll: true }),
    );
  }
});

keepWork();
onRefresh(show);
watchKeys(mode);
watchPointer(mode);
selectFirstCell();
board.focus({ preventScroll: true });
