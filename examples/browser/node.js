// Two bots play a hand under Pyodide: node examples/browser/node.js [GAME]

import { fileURLToPath } from "node:url";
import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide();
pyodide.mountNodeFS("engine", fileURLToPath(new URL("../../engine", import.meta.url)));
pyodide.globals.set("game", process.argv[2] ?? "holdem");

const history = pyodide.runPython(`
import engine

table, bot = engine.Table(game, ["Ann", "Bob"]), engine.bot("normal")
table.deal()
while name := table.turn:
    table.act(**bot(table.view(name), table.events(name)))
table.history("Ann")
`);
console.log(history);
