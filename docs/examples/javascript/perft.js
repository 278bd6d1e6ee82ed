// Counts the action sequences of each length from some positions, as chess programmers do.
// Usage: node perft.js POSITIONS.json
"use strict";

const fs = require("node:fs");
const { CostaRica } = require("./costa-rica.js");
const { Tropico } = require("./tropico.js");

const ENGINES = { "costa-rica": CostaRica, tropico: Tropico };

/** Add to `counts[depth]`, and to every later entry, the sequences that go on from `game`. */
function walk(game, counts, depth) {
  const actions = game.legal();
  counts[depth] += actions.length;
  if (depth + 1 >= counts.length) return;
  for (const action of actions) {
    const next = game.clone();
    next.act(action);
    walk(next, counts, depth + 1);
  }
}

/** A position's own `counts` only say how deep to go. */
function perft({ name, game: gameName, setup, actions, counts: { length } }) {
  const Engine = ENGINES[gameName];
  if (!Engine?.allows(setup)) throw new Error(`${name}: unknown game or forbidden setup`);
  const game = new Engine(setup);
  for (const [i, action] of actions.entries()) {
    if (!game.act(action))
      throw new Error(`${name}: action ${i} is illegal: ${JSON.stringify(action)}`);
  }
  const counts = Array(length).fill(0);
  if (length > 0) walk(game, counts, 0);
  return counts;
}

try {
  if (process.argv.length !== 3) throw new Error("usage: node perft.js POSITIONS.json");
  const positions = JSON.parse(fs.readFileSync(process.argv[2], "utf8"));
  console.log(JSON.stringify(Object.fromEntries(positions.map((p) => [p.name, perft(p)]))));
} catch (error) {
  console.error(error.message);
  process.exitCode = 2;
}
