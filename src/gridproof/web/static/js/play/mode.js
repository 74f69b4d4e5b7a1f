// Play: the player's digits, their conflicts, and whichever help is open.

import { button, choose, chosen, input, part } from "../core/dom.js";
import { cellsOf, listFindings } from "../core/findings.js";
import { Question } from "../core/server.js";
import { showStatus } from "../core/status.js";
import { edit, refresh, store } from "../core/store.js";
import { counted } from "../core/words.js";
import { enterInSelection, eraseSelection, toggleMark } from "./entries.js";
import { hint, nextStage, showHint } from "./hint.js";
import { enterResults, levels, showLevels } from "./levels.js";
import { sets, showSets } from "./sets.js";
import { explanation, showSteps, turn } from "./steps.js";

/** @import {Finding, Mode} from "../core/types.js" */

/** @type {Question<{conflicts: Finding[], empty: number}>} */
const progress = new Question("progress");

const HELPS = [
  { name: "hint", question: hint, show: showHint },
  { name: "levels", question: levels, show: showLevels },
  { name: "steps", question: explanation, show: showSteps },
];

button("restart").onclick = () => edit({ entries: {}, pencil: {} });

/** @type {Mode} */
export const play = {
  show() {
    const { puzzle, entries, pencil } = store.work;
    const { conflicts, empty } = progress.ask({ puzzle, entries });
    listFindings("conflicts", conflicts);
    const stale = !progress.fresh;
    if (progress.error) showStatus("invalid", progress.error);
    else if (!conflicts) showStatus("checking", "Checking…", stale);
    else if (conflicts.length) showStatus("none", counted(conflicts.length, "conflict"), stale);
    else if (empty) showStatus("plain", `${counted(empty, "cell")} to go`, stale);
    else showStatus("unique", "Solved", stale);
    button("restart").disabled = !Object.keys({ ...entries, ...pencil }).length;
    part("keypad").classList.toggle("pencilling", chosen("nib") === "pencil");

    /** @type {import("../core/types.js").Paint} */
    let help = {};
    for (const { name, question, show } of HELPS) {
      part(`help-${name}`).hidden = chosen("help") !== name;
      if (chosen("help") === name) help = show();
      else question.drop();
    }
    const faults = [...cellsOf(conflicts), ...(help.faults ?? [])];
    return { digits: entries, marks: pencil, area: showSets(), ...help, faults };
  },

  rest() {
    for (const question of [progress, sets, hint, levels, explanation]) question.drop();
    part("keypad").classList.remove("pencilling");
  },

  enter(digit, shifted) {
    const pencil = shifted || chosen("nib") === "pencil" || store.selection.length > 1;
    (pencil ? toggleMark : enterInSelection)(digit);
  },

  erase: eraseSelection,

  press(key) {
    if (key === "p" || key === " ") choose("nib", chosen("nib") === "pencil" ? "pen" : "pencil");
    else if (key === "h") {
      choose("help", "hint");
      nextStage();
    } else if ((key === "[" || key === "]") && input("step").checkVisibility())
      turn(key === "]" ? 1 : -1);
    else return key === "Enter" && enterResults(store.selection);
    refresh();
    return true;
  },
};
