// The example engine with one misreading: the lead passes on from whoever took the tiles.
"use strict";

const { CostaRica } = require("./costa-rica.js");

const { take } = CostaRica.prototype;
CostaRica.prototype.take = function (color) {
  this.leader = this.seatOf(color);
  take.call(this, color);
};

require("./adapter.js");
