// A stand-in for your game server. Like a real one, it hosts many tables in one process,
// keeps each game in a database as JSON, and wraps what it sends to a client.
"use strict";

const { CostaRica } = require("./costa-rica.js");
const { Tropico } = require("./tropico.js");

const ENGINES = { "costa-rica": CostaRica, tropico: Tropico };

class Server {
  database = new Map(); // from a table's id to JSON text
  tablesOpened = 0;

  /** Open a table and return its id, or return null if the setup is not allowed. */
  open(name, setup) {
    if (!ENGINES[name].allows(setup)) return null;
    const table = `table-${++this.tablesOpened}`;
    this.save(table, name, new ENGINES[name](setup));
    return table;
  }

  close(table) {
    this.database.delete(table);
  }

  /** Handle a client's move, and return whether it was accepted. */
  move(table, action) {
    const { name, game } = this.load(table);
    const accepted = game.act(action);
    this.save(table, name, game);
    return accepted;
  }

  /** The text that one player's client is sent after each move. */
  message(table, player) {
    const { game } = this.load(table);
    return JSON.stringify({ table, sentAt: Date.now(), you: player, board: game.view(player) });
  }

  save(table, name, game) {
    const fields = Object.entries(game).map(([key, value]) =>
      value instanceof Map ? [key, { entries: [...value] }] : [key, { value }],
    );
    this.database.set(table, JSON.stringify({ name, fields }));
  }

  load(table) {
    const { name, fields } = JSON.parse(this.database.get(table));
    const game = Object.create(ENGINES[name].prototype);
    for (const [key, { entries, value }] of fields) game[key] = entries ? new Map(entries) : value;
    return { name, game };
  }
}

module.exports = { Server };
