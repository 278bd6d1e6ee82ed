// Shows a game. Python describes what to show, as a `screen`, so this file knows no rule.

import { wireAnswers, wireBoard } from "./board.js";
import { button, details, errorMessage, icon, make, ruleLink, sentence } from "./dom.js";

function refusalNote({ text, clause, rule, status }) {
  return make("div", { className: "pg-problem" },
    make("p", {}, make("b", {}, "Not allowed. "), text),
    make("p", {}, rule, " ", ruleLink(clause, status === "ruling" ? "Our ruling" : "The rule")));
}

function scoreBreakdown({ head, lines }) {
  return make("div", {}, make("dt", {}, head), ...lines.map((line) => make("dd", {}, line)));
}

/** Build the view. `warning` goes above the buttons for the move, and `tools` go below them. */
export function gameView({ onChoice, onUndo, warning, tools }) {
  const picture = make("div", { className: "pg-picture" });
  const breakdown = make("dl", { className: "pg-breakdown", ariaLabel: "How the scores add up" });
  const older = make("div", { className: "pg-older" });
  const newest = make("p", { className: "pg-newest", ariaLive: "polite" });
  const news = make("div", { className: "pg-news" }, older, newest);
  const notice = make("div", { role: "alert" });
  const prompt = make("p", { className: "pg-prompt", role: "status", tabIndex: -1 });
  const undo = button("Undo", () => current.can_undo && onUndo(), "pg-undo");
  const buttons = make("div", { className: "pg-buttons" });
  const others = make("div", { className: "pg-buttons" });
  const otherAnswers = details("Answer with another word", others);
  const history = make("ol", { className: "pg-history" });
  const historyDetails = details("All that has happened", history);
  const controls = make("div", { className: "pg-controls" },
    warning, news, notice, make("div", { className: "pg-asking" }, prompt, undo), buttons);
  const rest = make("div", { className: "pg-rest" }, otherAnswers, historyDetails, tools);
  const element = make("div", { className: "pg-game" }, make("div", { className: "pg-board" }, picture, breakdown), controls, rest);
  let current;

  function choiceButton({ label, choice, legal, icon: drawing, pressed, disabled }) {
    const made = button(label, () => onChoice(choice), legal ? "pg-main" : "pg-illegal");
    if (drawing) made.prepend(icon(`<use href="#rf-${drawing}"/>`, 7));
    if (!legal) made.title = "Not allowed now. Press it to see why.";
    if (pressed !== undefined) made.ariaPressed = String(pressed);
    if (disabled === undefined) return made;
    // Seal has a row to itself, so that the pointer's last position does not give the answer away.
    made.ariaDisabled = String(disabled);
    return make("div", { className: "pg-seal" }, made);
  }

  function showHistory() {
    const lines = historyDetails.open ? current.history : [];
    history.replaceChildren(...lines.map((line) => sentence(line, "li")).reverse());
  }
  history.reversed = true;
  historyDetails.ontoggle = showHistory;

  // Drawing a screen replaces whatever had the focus, so the focus is put on the next thing to do.
  function refocus(screen, cell, label) {
    const all = [...buttons.children, ...others.children];
    const same = picture.querySelector(`[data-cell="${cell}"][tabindex]`)
      ?? all.find((each) => each.textContent === label && !each.closest("details:not([open])"));
    const again = screen.refusal || (label && same?.matches(".pg-main") && screen.cells);
    const marked = screen.asks_for_group ? null : picture.querySelector(".pg-marked");
    const seal = buttons.querySelector(".pg-seal [aria-disabled=false]");
    // No answer gets the focus, or one key press too many would give that answer.
    const first = screen.other_buttons ? null : buttons.querySelector(".pg-main");
    const next = (again && same) || marked || seal || first || prompt;
    next.focus({ preventScroll: true });
  }

  function scrollIntoView() {
    element.scrollIntoView();
    const covered = breakdown.getBoundingClientRect().bottom - (innerHeight - controls.offsetHeight);
    if (!breakdown.hidden && covered > 0) scrollBy(0, covered);
  }

  function show(screen, focus) {
    const focused = document.activeElement;
    const hadFocus = [picture, prompt, buttons, others].some((part) => part.contains(focused));
    const hasJustEnded = screen.over && !current?.over;
    current = screen;
    element.dataset.game = screen.game;
    element.dataset.over = screen.over;
    picture.innerHTML = screen.picture;
    const { width, height } = picture.firstElementChild.viewBox.baseVal;
    picture.style.setProperty("--aspect", width / height);
    wireBoard(picture, screen, (at) => onChoice({ type: "reveal", at }));
    wireAnswers(picture, screen, onChoice);
    breakdown.hidden = !screen.breakdown?.length;
    breakdown.replaceChildren(...(screen.breakdown ?? []).map(scoreBreakdown));
    news.hidden = Boolean(screen.refusal || screen.notice);
    older.replaceChildren(...screen.news.slice(0, -1).map((text) => make("p", {}, text)));
    if (newest.textContent !== screen.news.at(-1)) newest.textContent = screen.news.at(-1) ?? "";
    notice.replaceChildren(
      screen.notice ? make("p", { className: "pg-hint" }, screen.notice) : "",
      screen.refusal ? refusalNote(screen.refusal) : "");
    prompt.textContent = screen.prompt;
    undo.ariaDisabled = String(!screen.can_undo);
    buttons.replaceChildren(...screen.buttons.map(choiceButton));
    others.replaceChildren(...(screen.other_buttons ?? []).map(choiceButton));
    otherAnswers.hidden = !screen.other_buttons?.length;
    historyDetails.hidden = !screen.history.length;
    showHistory();
    if (hadFocus || focus) {
      refocus(screen, focused.dataset.cell, focused.matches("button") && focused.textContent);
    }
    if (focus || hasJustEnded) scrollIntoView();
  }

  /** Scroll back to the game if a part of the picture is out of view. */
  function keepInView() {
    const { top, bottom } = picture.getBoundingClientRect();
    const isCovered = getComputedStyle(controls).position === "sticky";
    const limit = isCovered ? controls.getBoundingClientRect().top : innerHeight;
    if (top < 0 || bottom > limit + 1) scrollIntoView();
  }

  return {
    element,
    show,
    scrollIntoView,
    keepInView,
    isVisible: () => element.offsetParent !== null,
    awaitsBot: () => Boolean(current?.bot_due),
    showError: (error) => notice.replaceChildren(errorMessage(error.message)),
  };
}
