// Tropico, written from the prose of the rules pages. Comments name the clauses.
"use strict";

const OPENING = 5;
const CARDS_TO_WIN = 5;

/** question.ranges: is `count` in a range such as "0", "1-2" or "5+"? */
function inRange(range, count) {
  if (range.endsWith("+")) return count >= parseInt(range, 10);
  const [low, high = low] = range.split("-").map(Number);
  return low <= count && count <= high;
}

class Tropico {
  /** The readings of each ruling that this engine can play, the default first. */
  static readings = {
    empty_pile: ["most_cards", "no_winner"],
    short_pile: ["credit_all", "seat_order"],
    tie_play_on: ["everyone", "tied_only"],
    as_many: ["equal", "at_least"],
    position_from: ["first_revealed", "top"],
  };

  /** setup.players. The deck is taken on trust. */
  static allows({ players }) {
    return players >= 2 && players <= 8;
  }

  constructor({ players, rulings = {}, animals, colors, ranges, deck }) {
    const cards = deck.map((card, number) => ({ ...card, number }));
    this.seats = Array.from({ length: players }, (_, seat) => seat);
    this.rulings = rulings;
    this.answersTo = {
      count: ranges,
      as_many: ["yes", "no"],
      color_at: colors,
      animal_at: animals,
    };
    this.pile = cards.slice(0, OPENING); // oldest first
    this.draw = cards.slice(OPENING); // top first
    this.scores = this.seats.map(() => 0);
    this.sealed = new Map(); // from seat to answer, for the open question
  }

  /** A copy that can be played on by itself. Cards never change, so they are shared. */
  clone() {
    return Object.assign(Object.create(Object.getPrototypeOf(this)), this, {
      pile: [...this.pile],
      draw: [...this.draw],
      scores: [...this.scores],
      sealed: new Map(this.sealed),
    });
  }

  // Looking at the table

  reading(ruling) {
    return this.rulings[ruling] ?? Tropico.readings[ruling][0];
  }

  /** The seats that hold the top score. */
  get leaders() {
    const top = Math.max(...this.scores);
    return this.seats.filter((seat) => this.scores[seat] === top);
  }

  get fiveReached() {
    return Math.max(...this.scores) >= CARDS_TO_WIN;
  }

  /** end.five-cards, end.tie */
  get won() {
    return this.fiveReached && this.leaders.length === 1;
  }

  get over() {
    return this.won || this.draw.length === 0;
  }

  /** end.order: a win comes before an empty draw pile. */
  winners() {
    if (!this.over) return [];
    return this.won || this.reading("empty_pile") === "most_cards" ? this.leaders : [];
  }

  /** question.current */
  get question() {
    return this.over ? null : this.draw[0].question;
  }

  /** question.answers */
  get offered() {
    return this.over ? [] : (this.question.answers ?? this.answersTo[this.question.kind]);
  }

  /** answer.everyone, end.tie-players: the seats that have yet to answer. */
  get owing() {
    const tiedOnly = this.fiveReached && this.reading("tie_play_on") === "tied_only";
    return (tiedOnly ? this.leaders : this.seats).filter((seat) => !this.sealed.has(seat));
  }

  /** turn.choices */
  legal() {
    const { offered } = this;
    return this.owing.flatMap((player) =>
      offered.map((answer) => ({ player, type: "answer", answer })),
    );
  }

  // The right answer

  /** question.count */
  count(word) {
    return this.pile.filter(({ animal, color }) => animal === word || color === word).length;
  }

  /** question.position-from */
  cardAt(position) {
    return this.pile.at(this.reading("position_from") === "top" ? -position : position - 1);
  }

  /** Undefined when a count is in none of the ranges (question.gap). */
  truth() {
    const { question } = this;
    switch (question.kind) {
      case "count":
        return this.answersTo.count.find((range) => inRange(range, this.count(question.of)));
      case "as_many": {
        const lead = this.count(question.of) - this.count(question.as);
        return lead === 0 || (lead > 0 && this.reading("as_many") === "at_least") ? "yes" : "no";
      }
      case "color_at":
        return this.cardAt(question.position).color;
      case "animal_at":
        return this.cardAt(question.position).animal;
      default:
        throw new Error(`unknown kind of question: ${question.kind}`);
    }
  }

  // Playing

  /** Play an action and return true, or return false and change nothing if it is illegal. */
  act({ player, type, answer }) {
    if (type !== "answer" || !this.owing.includes(player) || !this.offered.includes(answer)) {
      return false;
    }
    this.sealed.set(player, answer);
    if (this.owing.length === 0) this.resolve();
    return true;
  }

  /** turn.after-answer */
  resolve() {
    if (new Set(this.sealed.values()).size === 1) this.pile.push(this.draw.shift());
    else this.check();
    this.sealed.clear();
  }

  /** turn.check */
  check() {
    const truth = this.truth();
    const right = this.seats.filter(
      (seat) => this.sealed.has(seat) && this.sealed.get(seat) === truth,
    );
    if (right.length === 0) {
      this.draw.push(this.draw.shift());
      return;
    }
    const prizes = this.draw.splice(0, right.length);
    const paid =
      this.reading("short_pile") === "seat_order" ? right.slice(0, prizes.length) : right;
    for (const seat of paid) this.scores[seat] += 1;
  }

  // Reporting

  /** Every field of the state, for the runner. */
  state() {
    return {
      over: this.over,
      legal: this.legal(),
      scores: this.scores,
      winners: this.winners(),
      pile: this.pile.map((card) => card.number),
      draw: this.draw.map((card) => card.number),
      answered: [...this.sealed.keys()],
    };
  }

  /** view.on-show: what lies open now, and this player's own answer. */
  view(player) {
    const { animal, color } = this.pile.at(-1);
    return {
      question: this.question,
      offered: this.offered,
      top: { animal, color },
      scores: this.scores,
      pileSize: this.pile.length,
      drawSize: this.draw.length,
      answered: this.seats.filter((seat) => this.sealed.has(seat)),
      myAnswer: this.sealed.get(player) ?? null,
    };
  }
}

module.exports = { Tropico };
