// An adapter around a whole server, so that the code around the rules is tested too.
"use strict";

const readline = require("node:readline");
const { Server } = require("./server.js");

const server = new Server();
let tested = null; // the table that the runner plays at
let other = null; // a second table, which plays a different game at the same time

// Always read the game back from the database, and never from an object in memory.
const stateAt = (table) => server.load(table).game.state();

function moveAtOtherTable() {
  const action = stateAt(other).legal.at(-1);
  if (action) server.move(other, action);
}

function reply(request) {
  switch (request.cmd) {
    case "hello": {
      const games = { "costa-rica": { views: true }, tropico: { views: true, memory: true } };
      return { protocol: 1, name: "JavaScript server", games };
    }
    case "new":
      [tested, other].forEach((table) => server.close(table));
      tested = server.open(request.game, request.setup);
      other = server.open(request.game, request.setup);
      if (!tested) return { ok: false };
      moveAtOtherTable();
      return { ok: true, state: stateAt(tested) };
    case "act": {
      const ok = server.move(tested, request.action);
      moveAtOtherTable();
      return { ok, state: stateAt(tested) };
    }
    case "view": {
      // The view is all that the client receives, except what differs from run to run.
      const { table, sentAt, ...view } = JSON.parse(server.message(tested, request.player));
      return { ok: true, view };
    }
    default:
      return { error: `unknown command: ${request.cmd}` };
  }
}

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  console.log(JSON.stringify(reply(JSON.parse(line))));
});
