// Small pieces of English.

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** The server's errors are worded to follow "error:". @param {string} text */
export function sentence(text) {
  if (!text) return "";
  return (/^[a-z]+ /.test(text) ? capital(text) : text) + (/[.?!]$/.test(text) ? "" : ".");
}
