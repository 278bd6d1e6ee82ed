// Shows one moment of a game, as the session describes it.

import { wireAnswers, wireBoard } from "./board.js";
import { button, fold, make, problem, ruleLink, sentence, sign } from "./dom.js";

function refusalNote({ text, clause, rule, status }) {
  return make("div", { className: "pg-problem" },
    make("p", {}, make("b", {}, "Not allowed. "), text),
    make("p", {}, rule, " ", ruleLink(clause, status === "ruling" ? "Our ruling" : "The rule")));
}

function sums({ head, lines }) {
  return make("div", {}, make("dt", {}, head), ...lines.map((line) => make("dd", {}, line)));
}

export function sceneView({ onChoice, onUndo, onSave, tools }) {
  const picture = make("div", { className: "pg-picture" });
  const working = make("dl", { className: "pg-working", ariaLabel: "How the scores add up" });
  const older = make("div", { className: "pg-older" });
  const newest = make("p", { className: "pg-newest", ariaLive: "polite" });
  const news = make("div", { className: "pg-news" }, older, newest);
  const notice = make("div", { role: "alert" });
  const unkept = make("p", { className: "pg-hint pg-unkept" },
    "This browser cannot keep the game: its storage is full or off. ", button("Save it", onSave));
  const prompt = make("p", { className: "pg-prompt", role: "status", tabIndex: -1 });
  const undo = button("Undo", () => current.can_undo && onUndo(), "pg-undo");
  const buttons = make("div", { className: "pg-buttons" });
  const others = make("div", { className: "pg-buttons" });
  const otherFold = fold("Answer with another word", others);
  const history = make("ol", { className: "pg-history" });
  const historyFold = fold("All that has happened", history);
  const controls = make("div", { className: "pg-controls" },
    unkept, news, notice, make("div", { className: "pg-asking" }, prompt, undo), buttons);
  const rest = make("div", { className: "pg-rest" }, otherFold, historyFold, tools);
  const element = make("div", { className: "pg-table" }, make("div", { className: "pg-board" }, picture, working), controls, rest);
  let current;

  function choiceButton({ label, choice, legal, sign: drawing, pressed, waits }) {
    const made = button(label, () => onChoice(choice), legal ? "pg-main" : "pg-illegal");
    if (drawing) made.prepend(sign(`<use href="#rf-${drawing}"/>`, 7));
    if (!legal) made.title = "Not allowed now. Press it to see why.";
    if (pressed !== undefined) made.ariaPressed = String(pressed);
    if (waits === undefined) return made;
    // It has a row to itself, so that the way to it says nothing of where the pointer has been.
    made.ariaDisabled = String(waits);
    return make("div", { className: "pg-seal" }, made);
  }

  function showHistory() {
    const lines = historyFold.open ? current.history : [];
    history.replaceChildren(...lines.map((line) => sentence(line, "li")).reverse());
  }
  history.reversed = true;
  historyFold.ontoggle = showHistory;

  // Drawing a scene replaces whatever had the focus, so the focus is put on the next thing to do.
  function refocus(scene, cell, label) {
    const all = [...buttons.children, ...others.children];
    const same = picture.querySelector(`[data-cell="${cell}"][tabindex]`)
      ?? all.find((each) => each.textContent === label && each.checkVisibility());
    const again = scene.refusal || (label && same?.matches(".pg-main") && scene.cells);
    const marked = scene.asks ? null : picture.querySelector(".pg-marked");
    const seal = buttons.querySelector(".pg-seal [aria-disabled=false]");
    // No answer is put under the keys, or one press too many would give it.
    const first = scene.other_buttons ? null : buttons.querySelector(".pg-main");
    const next = (again && same) || marked || seal || first || prompt;
    next.focus({ preventScroll: true });
  }

  function bringIntoView() {
    element.scrollIntoView();
    const covered = working.getBoundingClientRect().bottom - (innerHeight - controls.offsetHeight);
    if (!working.hidden && covered > 0) scrollBy(0, covered);
  }

  function show(scene, { focus, isKept }) {
    const focused = document.activeElement;
    const hadFocus = [picture, prompt, buttons, others].some((part) => part.contains(focused));
    const hasJustEnded = scene.over && !current?.over;
    current = scene;
    element.dataset.game = scene.game;
    element.dataset.over = scene.over;
    picture.innerHTML = scene.picture;
    wireBoard(picture, scene, (at) => onChoice({ type: "reveal", at }));
    wireAnswers(picture, scene, onChoice);
    working.hidden = !scene.working?.length;
    working.replaceChildren(...(scene.working ?? []).map(sums));
    unkept.hidden = isKept;
    news.hidden = Boolean(scene.refusal);
    older.replaceChildren(...scene.news.slice(0, -1).map((text) => make("p", {}, text)));
    if (newest.textContent !== scene.news.at(-1)) newest.textContent = scene.news.at(-1) ?? "";
    notice.replaceChildren(scene.refusal ? refusalNote(scene.refusal) : "");
    prompt.textContent = scene.prompt;
    undo.ariaDisabled = String(!scene.can_undo);
    buttons.replaceChildren(...scene.buttons.map(choiceButton));
    others.replaceChildren(...(scene.other_buttons ?? []).map(choiceButton));
    otherFold.hidden = !scene.other_buttons?.length;
    historyFold.hidden = !scene.history.length;
    showHistory();
    if (hadFocus || focus) {
      refocus(scene, focused.dataset.cell, focused.matches("button") && focused.textContent);
    }
    // Tropico's picture changes in height, and what matters is at its top.
    const { top, bottom } = picture.getBoundingClientRect();
    const isCutOff = top < 0 || bottom > innerHeight - controls.offsetHeight;
    if (focus || hasJustEnded || (isCutOff && !scene.cells && !scene.refusal)) bringIntoView();
  }

  return {
    element,
    show,
    bringIntoView,
    awaitsBot: () => Boolean(current?.bot_due),
    complain: (error) => notice.replaceChildren(problem(error)),
  };
}
