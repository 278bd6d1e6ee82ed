// Speaks the protocol for both engines: one JSON request a line in, one JSON reply a line out.
"use strict";

const readline = require("node:readline");
const { CostaRica } = require("./costa-rica.js");
const { Tropico } = require("./tropico.js");

const ENGINES = { "costa-rica": CostaRica, tropico: Tropico };
let game = null;

function reply(request) {
  switch (request.cmd) {
    case "hello":
      return {
        protocol: 1,
        name: "JavaScript example",
        games: {
          "costa-rica": { two_colors: true, views: true, rulings: CostaRica.readings },
          tropico: { any_deck: true, memory: true, views: true, rulings: Tropico.readings },
        },
      };
    case "new": {
      const Engine = ENGINES[request.game];
      game = Engine.allows(request.setup) ? new Engine(request.setup) : null;
      return game ? { ok: true, state: game.state() } : { ok: false };
    }
    case "act": {
      const ok = game.act(request.action);
      return { ok, state: game.state() };
    }
    case "view":
      return { ok: true, view: game.view(request.player) };
    default:
      throw new Error(`unknown command: ${request.cmd}`);
  }
}

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  try {
    console.log(JSON.stringify(reply(JSON.parse(line))));
  } catch (error) {
    // A fault in the engine is an error. It must never look like a refusal.
    console.error(error);
    console.log(JSON.stringify({ error: String(error) }));
  }
});
