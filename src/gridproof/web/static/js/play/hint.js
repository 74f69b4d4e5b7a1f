// The next hint, a stage at a time: where to look, why, and then the digit.

import { button, fill, make, part, say } from "../core/dom.js";
import { listSentences } from "../core/findings.js";
import { Question } from "../core/server.js";
import { refresh, store } from "../core/store.js";
import { enterDigits } from "./entries.js";

/** @import {Digits, Marks, Paint} from "../core/types.js" */
/** @typedef {{lines: string[], cells: string[], removed: Marks, placed: Digits}} Stage */

/** @type {Question<{stages: Stage[], reasons: string[], mistakes: string[]}>} */
export const hint = new Question("hint");

const LABELS = ["Where should I look?", "Why?", "Show the digit", "Enter it"];

/** A hint belongs to the position that it was asked in. */
let asked = { puzzle: store.work.puzzle, entries: store.work.entries, stage: 0 };

function stageNow() {
  const { puzzle, entries } = store.work;
  return asked.puzzle === puzzle && asked.entries === entries ? asked.stage : 0;
}

export function nextStage() {
  const { puzzle, entries } = store.work;
  const [stage, stages] = [stageNow(), hint.answer.stages ?? []];
  if (stage && hint.error) hint.retry();
  else if (!stage || stage < stages.length) asked = { puzzle, entries, stage: stage + 1 };
  else if (stages.length) enterDigits(stages[stage - 1].placed);
  refresh();
}

button("hint-next").onclick = nextStage;

/** @returns {Paint} */
export function showHint() {
  const { puzzle, entries } = store.work;
  const stage = stageNow();
  const { stages, reasons, mistakes } = hint.ask(stage ? { puzzle, entries } : null);
  const shown = stages?.slice(0, stage) ?? [];
  listSentences("hint-reasons", reasons);
  fill(part("hint-stages"), [stages, stage], () =>
    shown.map(({ lines }) => make("li", {}, ...lines.map((line) => make("p", {}, line)))),
  );
  say("hint-note", hint.error || (hint.pending ? "Thinking…" : ""));
  say("hint-next", LABELS[shown.length]);
  button("hint-next").hidden = stages?.length === 0;
  const last = shown.at(-1);
  return { lit: last?.cells, struck: last?.removed, deduced: last?.placed, faults: mistakes };
}
