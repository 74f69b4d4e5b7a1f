// Light or dark: the system's choice, until the user makes one.

import { button } from "./dom.js";

const KEY = "gridproof.theme";
const root = document.documentElement;

button("theme").onclick = () => {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const theme = (root.dataset.theme || system) === "dark" ? "light" : "dark";
  root.dataset.theme = theme === system ? "" : theme;
  localStorage.setItem(KEY, root.dataset.theme);
};

try {
  root.dataset.theme = localStorage.getItem(KEY) ?? "";
} catch {
  // Storage is forbidden, and the saving of work says so.
}
