// Shows one moment of a game, as the session describes it.

import { wireAnswers, wireBoard } from "./board.js";
import { button, clauseLink, fold, make, sentence, sign } from "./dom.js";

function refusalNote({ text, clause, rule, status }) {
  return make("div", { className: "pg-problem" },
    make("p", {}, make("b", {}, "Not allowed. "), text),
    make("p", {}, rule, " ", clauseLink(clause), make("small", {}, ` (${status})`)));
}

export function sceneView(onChoice, tools) {
  const picture = make("div", { className: "pg-picture" });
  const prompt = make("p", { className: "pg-prompt", role: "status", tabIndex: -1 });
  const notice = make("div", { role: "alert" });
  const buttons = make("div", { className: "pg-buttons" });
  const others = make("div", { className: "pg-buttons" });
  const otherFold = fold("Answer with another word", others);
  const news = make("div", { className: "pg-news", ariaLive: "polite" });
  const history = make("ol", { className: "pg-history" });
  const historyFold = fold("All that has happened", history);
  const controls = make("div", { className: "pg-controls" }, notice, prompt, buttons);
  const rest = make("div", { className: "pg-rest" }, otherFold, news, historyFold, tools);
  const element = make("div", { className: "pg-table" }, picture, controls, rest);
  let current;

  function choiceButton({ label, choice, legal, sign: drawing }) {
    const made = button(label, () => onChoice(choice), legal ? "pg-main" : "pg-illegal");
    if (drawing) made.prepend(sign(`<use href="#rf-${drawing}"/>`, 7));
    if (!legal) made.title = "Not allowed now. Press it to see why.";
    return made;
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
    const next = (again && same) || marked || buttons.querySelector(".pg-main") || prompt;
    next.focus({ preventScroll: true });
  }

  function show(scene, takeFocus = false) {
    const focused = document.activeElement;
    const hadFocus = [picture, prompt, buttons, others].some((part) => part.contains(focused));
    current = scene;
    element.dataset.game = scene.game;
    element.dataset.over = scene.over;
    picture.innerHTML = scene.picture;
    wireBoard(picture, scene, (at) => onChoice({ type: "reveal", at }));
    wireAnswers(picture, scene, onChoice);
    prompt.textContent = scene.prompt;
    notice.replaceChildren(scene.refusal ? refusalNote(scene.refusal) : "");
    buttons.replaceChildren(...scene.buttons.map(choiceButton));
    others.replaceChildren(...(scene.other_buttons ?? []).map(choiceButton));
    otherFold.hidden = !scene.other_buttons?.length;
    news.replaceChildren(...scene.news.map((line) => sentence(line)));
    historyFold.hidden = !scene.history.length;
    showHistory();
    if (hadFocus || takeFocus) {
      refocus(scene, focused.dataset.cell, focused.matches("button") && focused.textContent);
    }
    // Tropico's picture changes in height, and what matters is at its top.
    const { top, bottom } = picture.getBoundingClientRect();
    const isCutOff = top < 0 || bottom > innerHeight - controls.offsetHeight;
    if (takeFocus || (isCutOff && !scene.cells && !scene.refusal)) element.scrollIntoView();
  }

  return { element, show, notice };
}
