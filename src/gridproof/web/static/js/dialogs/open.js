// Opening a puzzle: blank, an example, pasted, dropped or generated. Undo brings the old one back.

import { blankKakuro } from "../compose/kakuro.js";
import { hideSolution } from "../compose/verdict.js";
import { button, choose, chosen, fill, find, input, make, part, say } from "../core/dom.js";
import { notify } from "../core/notice.js";
import { Question } from "../core/server.js";
import { edit, refresh, selectFirstCell } from "../core/store.js";
import { capital } from "../core/words.js";
import { board } from "../grid/board.js";
import { inField } from "../grid/keys.js";
import { catalogue, loadCatalogue } from "./catalogue.js";

/** @import {Puzzle} from "../core/types.js" */
/** @import {Offer} from "./catalogue.js" */

const LARGEST_FILE_MB = 6;

/** @type {Question<{offers: Offer[], cut: boolean}>} */
const reading = new Question("read");
/** @type {Question<{puzzle: Puzzle}>} */
const making = new Question("generate");

const dialog = find("open-dialog", HTMLDialogElement);
const form = find("new-form", HTMLFormElement);
const pasted = find("pasted", HTMLTextAreaElement);
const isKakuro = () => chosen("kind") === "kakuro";

/** @param {Puzzle} puzzle @param {string[]} [warnings] */
function open(puzzle, warnings) {
  dialog.close();
  board.focus(); // First, so that a total still being typed goes to the old puzzle.
  edit({ puzzle, warnings, entries: {}, pencil: {}, offcut: undefined });
  hideSolution();
  choose("tool", "digits");
  selectFirstCell();
}

/** @param {string} [source] */
function showDialog(source) {
  if (source) choose("source", source);
  if (!dialog.open) {
    dialog.showModal();
    // The browser would focus the first source, whichever is chosen.
    /** @type {HTMLElement} */ (dialog.querySelector("[name=source]:checked")).focus();
  }
  loadCatalogue();
  refresh();
}

/** @param {Blob} content @param {string} source */
async function read(content, source) {
  if (content.size > LARGEST_FILE_MB * 2 ** 20) {
    dialog.close();
    return notify(
      `${source} is past the page’s limit of ${LARGEST_FILE_MB} MB: use the command line.`,
    );
  }
  const data = await inBase64(content);
  if (data === null) return notify(`${source} cannot be read. Is it a folder?`);
  const offers = (await reading.send({ data, source }))?.offers;
  if (offers?.length === 1 && offers[0].puzzle) open(offers[0].puzzle, offers[0].warnings);
  else if (offers || reading.error) showDialog("paste");
}

/** @param {Blob} content @returns {Promise<string | null>} */
function inBase64(content) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(";base64,")[1] ?? "");
    reader.onerror = () => resolve(null);
    reader.readAsDataURL(content);
  });
}

function openBlank() {
  const side = input("new-side").valueAsNumber;
  const kind = chosen("kind") === "killer" ? "killer" : "sudoku";
  const diagonals = input("new-diagonals").checked || undefined;
  if (isKakuro())
    open(blankKakuro(input("new-rows").valueAsNumber, input("new-cols").valueAsNumber));
  else open({ kind, rows: side, cols: side, diagonals });
  choose("mode", "compose");
  choose("tool", chosen("kind") === "sudoku" ? "digits" : "layout");
}

async function openGenerated() {
  const made = await making.send({
    kind: chosen("kind"),
    size: isKakuro()
      ? `${input("new-rows").value}x${input("new-cols").value}`
      : input("new-side").value,
    difficulty: chosen("grade"),
    diagonals: !isKakuro() && input("new-diagonals").checked,
    jigsaw: !isKakuro() && input("new-jigsaw").checked,
  });
  if (made) open(made.puzzle);
}

button("open").onclick = () => showDialog();
button("read").onclick = () => read(new Blob([pasted.value]), "the text");
button("browse").onclick = () => input("file").click();
input("file").onchange = () => {
  const [file] = input("file").files ?? [];
  if (file) read(file, file.name);
  input("file").value = "";
};
form.onsubmit = (event) => {
  event.preventDefault();
  if (chosen("source") === "generate") openGenerated();
  else openBlank();
};
dialog.onclose = () => {
  if (dialog.open) return;
  reading.drop();
  making.drop();
};

document.addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text");
  if (inField(event) || !text) return;
  pasted.value = text;
  read(new Blob([text]), "the text");
});
document.addEventListener("dragover", (event) => {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
});
document.addEventListener("drop", (event) => {
  const [file] = event.dataTransfer?.files ?? [];
  if (!file) return;
  event.preventDefault();
  read(file, file.name);
});

export function showOpen() {
  const source = chosen("source");
  part("source-examples").hidden = source !== "examples";
  part("source-paste").hidden = source !== "paste";
  form.hidden = source !== "blank" && source !== "generate";
  part("grades").hidden = part("jigsaw-choice").hidden = source !== "generate";
  // Disabled as well as hidden, so that a size left wrong there does not hold up the form.
  Object.assign(part("square-size"), { hidden: isKakuro(), disabled: isKakuro() });
  Object.assign(part("kakuro-size"), { hidden: !isKakuro(), disabled: !isKakuro() });
  say("create", source === "generate" ? "Generate" : "Start");
  const failed = { examples: catalogue, paste: reading, generate: making }[source]?.error;
  say("open-error", failed ?? "");
  say("open-note", making.pending ? "Making a puzzle…" : reading.pending ? "Reading…" : "");

  const { examples } = catalogue.answer;
  fill(part("source-examples"), [examples], () => exampleGroups(examples ?? []));
  const { offers = [], cut } = reading.answer;
  fill(part("offers"), [reading.answer.offers], () => {
    if (offers.length < 2) return [];
    const title = cut ? `The first ${offers.length} puzzles` : `${offers.length} puzzles`;
    // A series often has one title throughout.
    const alike = new Set(offers.map(({ name }) => name)).size < offers.length;
    const numbered = offers.map((offer, n) => ({ ...offer, name: `${n + 1}. ${offer.name}` }));
    return group(`${title}: pick one`, alike ? numbered : offers);
  });
}

/** @param {Offer[]} examples */
function exampleGroups(examples) {
  const groups = Map.groupBy(examples, ({ puzzle }) => (puzzle?.rules ? "variants" : puzzle?.kind));
  return /** @type {const} */ (["sudoku", "killer", "kakuro", "variants"]).flatMap((name) =>
    groups.has(name) ? group(capital(name), groups.get(name) ?? []) : [],
  );
}

/** @param {string} title @param {Offer[]} offers */
function group(title, offers) {
  const items = offers.map(({ name, detail = "", puzzle, warnings }) => {
    if (!puzzle) return make("p", { className: "error" }, name);
    const words = [make("span", {}, name), " ", make("small", {}, detail)];
    return make("button", { onclick: () => open(puzzle, warnings) }, ...words);
  });
  return [make("h3", {}, title), make("div", { className: "offers" }, ...items)];
}
