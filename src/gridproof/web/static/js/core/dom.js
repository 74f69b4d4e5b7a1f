// Elements are built from text nodes and never from markup, so a puzzle's text stays text.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} kind
 */
export function find(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`The page has no ${kind.name} #${id}.`);
  return found;
}

/** @param {string} id */
export const part = (id) => find(id, HTMLElement);
/** @param {string} id */
export const button = (id) => find(id, HTMLButtonElement);
/** @param {string} id */
export const input = (id) => find(id, HTMLInputElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/** @param {unknown[]} these @param {unknown[] | undefined} those */
export function same(these, those) {
  return these.length === those?.length && these.every((value, n) => value === those[n]);
}

/** @type {WeakMap<Element, unknown[]>} */
const builtFrom = new WeakMap();

/**
 * Rebuild only when a source has changed, which keeps the focus and spares screen readers.
 * @param {Element} element
 * @param {unknown[]} sources
 * @param {() => (Node | string)[]} build
 */
export function fill(element, sources, build) {
  if (same(sources, builtFrom.get(element))) return;
  builtFrom.set(element, sources);
  element.replaceChildren(...build());
}

/** @param {string} id @param {string} text */
export function say(id, text) {
  fill(part(id), [text], () => (text ? [text] : []));
}

/** The value of the radio button that is on. @param {string} name */
export function chosen(name) {
  return radios(name).find((radio) => radio.checked)?.value ?? "";
}

/** @param {string} name @param {string} value */
export function choose(name, value) {
  for (const radio of radios(name)) radio.checked = radio.value === value;
}

/** @param {string} name */
function radios(name) {
  return /** @type {HTMLInputElement[]} */ ([...document.getElementsByName(name)]);
}

/** @param {string} name @param {Blob} content */
export function download(name, content) {
  const href = URL.createObjectURL(content);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
