// Times Interactive Sudoku Solver, from a copy kept outside this repository.
// Usage: node iss.mjs ITS_FOLDER FILE, where each line of FILE is a puzzle's text as a JSON string.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, file] = process.argv.slice(2);
// It is written for a browser.
globalThis.self = globalThis;
globalThis.VERSION_PARAM = "";
const solverModule = pathToFileURL(resolve(folder, "js/sandbox/simple_solver.js"));
const { SimpleSolver } = await import(solverModule.href);

for (const line of readFileSync(file, "utf8").split("\n").filter(Boolean)) {
  const start = performance.now();
  const count = await new SimpleSolver().countSolutions(JSON.parse(line), 2);
  const verdict = ["none", "unique", "multiple"][Math.min(count, 2)];
  console.log(JSON.stringify({ verdict, seconds: (performance.now() - start) / 1000 }));
}
