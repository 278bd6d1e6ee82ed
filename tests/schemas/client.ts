// A user's program. The compiler must reject exactly the lines that are marked as wrong.
import type { RainforestAction } from "./action";
import type { CostaRicaEvent, RainforestEvent } from "./event";
import type { RainforestRecord } from "./record";
import type { RainforestReply } from "./reply";
import type { RainforestReport } from "./report";
import type { RainforestRequest } from "./request";
import type { RainforestView, TropicoView } from "./view";

function piecesIn(request: RainforestRequest): number {
  if (request.cmd !== "new") return 0;
  return request.game === "tropico" ? request.setup.deck.length : request.setup.tiles.length;
}

function animalsIn(event: CostaRicaEvent): string[] {
  return event.type === "flipped" ? event.tile.animals : [];
}

function firstAnswer(view: TropicoView): RainforestAction {
  const { offered, question_number } = view;
  return { player: view.player ?? 0, type: "answer", answer: offered[0], question_number };
}

const failures = (report: RainforestReport): number => report.summary.fail;
const accepted: RainforestReply = { ok: true, state: { over: false, legal: [] } };

const noSetup: RainforestRequest = { cmd: "new", game: "costa-rica" }; // wrong
const emptySetup: RainforestRequest = { cmd: "new", game: "tropico", setup: {} }; // wrong
const noState: RainforestReply = { ok: true }; // wrong
const noScores: RainforestReply = { ok: true, state: { over: true } }; // wrong
const noColor: RainforestAction = { player: 0, type: "take" }; // wrong
const bareRecord: RainforestRecord = { format: "rainforest/1", game: "tropico" }; // wrong
const misspelt = (event: RainforestEvent) => event.type === "fliped"; // wrong
const noReading = (view: TropicoView) => view.rulings.as_many === "atleast"; // wrong
