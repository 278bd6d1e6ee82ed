// Costa Rica, written from the prose of the rules pages. Comments name the clauses.
"use strict";

const DIRECTIONS = [[1, 0], [1, -1], [0, -1], [-1, 0], [-1, 1], [0, 1]];
const SPECIES = ["toucan", "jaguar", "basilisk", "frog", "monkey", "beetle"];
const SET_BONUS = 20;

const key = ([q, r]) => `${q},${r}`;
const neighbors = ([q, r]) => DIRECTIONS.map(([dq, dr]) => [q + dq, r + dr]);
const range = (length) => Array.from({ length }, (_, i) => i);
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

/** How many animals of each species these tiles show, in the order of SPECIES. */
function herds(tiles) {
  const animals = tiles.flatMap((tile) => tile.animals);
  return SPECIES.map((species) => animals.filter((animal) => animal === species).length);
}

/** Those of `seats` for whom `measure` is highest. */
function best(seats, measure) {
  const top = Math.max(...seats.map(measure));
  return seats.filter((seat) => measure(seat) === top);
}

class CostaRica {
  /** The readings of each ruling that this engine can play, the default first. */
  static readings = {
    dead_end: ["leader_takes", "last_offered_takes", "discard"],
    score_cap: ["seven", "none"],
    two_color_tiebreak: ["pooled", "best_color"],
  };

  /** setup.players, two-colors.players. The tiles are taken on trust. */
  static allows({ players, two_colors }) {
    return two_colors ? players === 2 : players >= 2 && players <= 5;
  }

  constructor({ players, first = 0, two_colors = false, rulings = {}, tiles }) {
    const colors = range(two_colors ? 4 : players);
    this.players = players;
    this.rulings = rulings;
    this.faceDown = new Map(tiles.map((tile) => [key(tile.at), tile]));
    this.groups = DIRECTIONS.map(([q, r], group) => ({
      group,
      at: [5 * q, 5 * r],
      explorers: [...colors],
    }));
    this.piles = colors.map(() => []);
    this.discards = [];
    this.leader = first; // null once the game is over
    // Null between rounds. `waiting` is the seats that have yet to decide, in order,
    // and `forced` says that the first of them may not pass.
    this.round = null; // { group, path, waiting, forced }
  }

  /** A copy that can be played on by itself. Tiles never change, so they are shared. */
  clone() {
    const { round } = this;
    return Object.assign(Object.create(Object.getPrototypeOf(this)), this, {
      faceDown: new Map(this.faceDown),
      groups: this.groups.map((group) => ({ ...group, explorers: [...group.explorers] })),
      piles: this.piles.map((pile) => [...pile]),
      discards: [...this.discards],
      round: round && { ...round, path: [...round.path], waiting: [...round.waiting] },
    });
  }

  // Looking at the table

  get over() {
    return this.leader === null;
  }

  /** The group that is exploring in this round. */
  get party() {
    return this.groups.find(({ group }) => group === this.round.group);
  }

  /** The cell of the tile that was flipped last. */
  get tip() {
    return this.round.path.at(-1).at;
  }

  reading(ruling) {
    return this.rulings[ruling] ?? CostaRica.readings[ruling][0];
  }

  seatOf(color) {
    return color % this.players;
  }

  colorsIn(group, seat) {
    return group.explorers.filter((color) => this.seatOf(color) === seat);
  }

  clockwiseFrom(seat) {
    return range(this.players).map((i) => (seat + i) % this.players);
  }

  /** explore.face-down: the cells beside this one that can be flipped. */
  exits(cell) {
    return neighbors(cell).filter((next) => this.faceDown.has(key(next)));
  }

  /** turn.choices */
  legal() {
    if (this.over) return [];
    const reveals = (group, from) =>
      this.exits(from).map((at) => ({ player: this.leader, type: "reveal", group, at }));
    if (!this.round) {
      return this.groups
        .filter((group) => this.colorsIn(group, this.leader).length > 0)
        .flatMap(({ group, at }) => reveals(group, at));
    }
    const { group, waiting, forced } = this.round;
    if (waiting.length === 0) return reveals(group, this.tip);
    const [player] = waiting;
    const takes = this.colorsIn(this.party, player).map((color) => ({
      player,
      type: "take",
      color,
    }));
    return forced ? takes : [...takes, { player, type: "pass" }];
  }

  // Playing

  /** Play an action and return true, or return false and change nothing if it is illegal. */
  act(action) {
    const matches = (legal) =>
      Object.keys(legal).every((field) => String(legal[field]) === String(action[field]));
    if (!this.legal().some(matches)) return false;
    if (action.type === "reveal") this.reveal(action.group, action.at);
    else if (action.type === "take") this.take(action.color);
    else this.pass();
    return true;
  }

  /** turn.after-flip */
  reveal(group, at) {
    this.round ??= { group, path: [], waiting: [], forced: false };
    this.round.path.push(this.faceDown.get(key(at)));
    this.faceDown.delete(key(at));
    if (this.secondThreat()) {
      this.force(this.leader);
    } else {
      const isMember = (seat) => this.colorsIn(this.party, seat).length > 0;
      this.round.waiting = this.clockwiseFrom(this.leader).filter(isMember);
    }
  }

  secondThreat() {
    return this.round.path.filter((tile) => tile.threat).length === 2;
  }

  /** turn.after-pass */
  pass() {
    const passer = this.round.waiting.shift();
    if (this.round.waiting.length > 0 || this.exits(this.tip).length > 0) return;
    if (this.reading("dead_end") === "discard") {
      this.discards.push(...this.round.path);
      this.party.explorers = [];
      this.endRound();
    } else {
      this.force(this.reading("dead_end") === "leader_takes" ? this.leader : passer);
    }
  }

  /** turn.forced-take: at once, unless there is a colour to choose. */
  force(seat) {
    const colors = this.colorsIn(this.party, seat);
    if (colors.length === 1) this.take(colors[0]);
    else Object.assign(this.round, { waiting: [seat], forced: true });
  }

  /** claim.ends-round */
  take(color) {
    const { party } = this;
    const spoilt = this.secondThreat();
    for (const tile of this.round.path) {
      (spoilt && tile.threat ? this.discards : this.piles[color]).push(tile);
    }
    party.explorers = party.explorers.filter((other) => other !== color);
    party.at = this.tip;
    this.endRound();
  }

  /** round.order: cut-off groups go first, and then the lead passes or the game ends. */
  endRound() {
    this.round = null;
    this.groups = this.groups.filter(
      ({ at, explorers }) => explorers.length > 0 && this.exits(at).length > 0,
    );
    const canLead = (seat) => this.groups.some((group) => this.colorsIn(group, seat).length > 0);
    this.leader = this.clockwiseFrom(this.leader + 1).find(canLead) ?? null;
  }

  // Scoring

  pilesOf(seat) {
    return this.piles.filter((_, color) => this.seatOf(color) === seat);
  }

  /** score.total */
  points(pile) {
    const cap = this.reading("score_cap") === "seven" ? 7 : Infinity;
    const counts = herds(pile);
    const bySpecies = counts.map((n) => Math.min(n, cap)).map((n) => (n * (n + 1)) / 2);
    return sum(bySpecies) + SET_BONUS * Math.min(...counts);
  }

  /** two-colors.score */
  score(seat) {
    return sum(this.pilesOf(seat).map((pile) => this.points(pile)));
  }

  /** winner.largest-herd, two-colors.tie-break */
  largestHerd(seat) {
    const piles = this.pilesOf(seat);
    const pooled = this.reading("two_color_tiebreak") === "pooled";
    return Math.max(...(pooled ? herds(piles.flat()) : piles.flatMap(herds)));
  }

  winners() {
    if (!this.over) return [];
    const tied = best(range(this.players), (seat) => this.score(seat));
    return best(tied, (seat) => this.largestHerd(seat));
  }

  // Reporting

  /** Every field of the state, for the runner. */
  state() {
    return {
      over: this.over,
      legal: this.legal(),
      scores: range(this.players).map((seat) => this.score(seat)),
      winners: this.winners(),
      leader: this.leader,
      face_down: [...this.faceDown.values()].map((tile) => tile.at),
      revealed: this.round?.path.map((tile) => tile.at) ?? [],
      groups: this.groups,
      animals: this.piles.map((pile) =>
        Object.fromEntries(herds(pile).map((count, i) => [SPECIES[i], count])),
      ),
      discarded: this.discards.length,
    };
  }

  /** view.public: the same for every player, with only the backs of face-down tiles. */
  view() {
    const { leader, groups, round, piles, discards } = this;
    const faceDown = [...this.faceDown.values()].map(({ at, terrain }) => ({ at, terrain }));
    return { leader, groups, round, piles, discards, faceDown };
  }
}

module.exports = { CostaRica };
