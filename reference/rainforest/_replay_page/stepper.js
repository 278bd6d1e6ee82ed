// Steps through a game. It knows no rule: every picture and sentence comes from `stepper_data` in Python.
"use strict";
window.RainforestStepper = (() => {
  function make(tag, properties, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  }

  function picture(data, index) {
    const lines = [];
    for (let n = 0; n <= index; n++) {
      lines.length = data.frames[n].size;
      for (const [at, part] of data.frames[n].changes) lines[at] = data.parts[part];
    }
    return lines.join("\n");
  }

  // A record's steps are numbered from 0, and players count from 1.
  function label(data, frame) {
    const number = data.forPlayers ? `${frame.step + 1} of ${data.frames.at(-1).step + 1}` : frame.step;
    const name = frame.step === undefined ? "Setup" : `Step ${number}`;
    return frame.note ? `${name}: ${frame.note}` : name;
  }

  // `rules` is the address of the site's root. Without it, clauses are named but not linked.
  function clauseName([id, , rule], data, { rules, remember }) {
    if (rules === undefined) return make("small", {}, id);
    const [game, ...rest] = id.split(".");
    // A page that does not `remember` its place would lose it, so there the rule opens beside it.
    const link = { href: `${rules}${game}/rules.html#${id}`, title: rule, target: remember ? "" : "_blank" };
    return make("small", {}, make("a", link, data.forPlayers ? "rule" : rest.join(".")));
  }

  function differences(rows) {
    return rows.map(([subject, expected, found]) =>
      make("dl", {},
        make("dt", {}, subject),
        make("dd", {}, make("b", {}, "Expected "), expected),
        make("dd", {}, make("b", {}, "Found "), found)));
  }

  function narration(data, frame, options, unfolded) {
    const sentences = frame.says.map((n) => data.sentences[n]);
    const cited = frame.rules.map((n) => data.clauses[n]);
    const said = sentences.map(([text, [main]]) =>
      make("p", {}, text, " ", main === undefined ? "" : clauseName(data.clauses[main], data, options)));
    const items = cited.map((clause) =>
      make("li", {}, clause[2], " ", clauseName(clause, data, options), make("small", {}, ` (${clause[1]})`)));
    const failed = frame.kind === "failure";
    const summary = failed ? "The rules in question" : "The rules at work";
    const fold = make("details", { open: unfolded || failed || frame.kind === "refused" },
      make("summary", {}, `${summary} (${cited.length})`), make("ul", {}, ...items));
    return [
      make("p", { className: "stepper-label" }, label(data, frame)),
      ...said,
      ...differences(frame.differences ?? []),
      ...(cited.length ? [fold] : []),
    ];
  }

  // `remember` is called with each new place in the game, and `place` is one to go back to.
  // With `playOn`, a reader can take over the game. It is given the index of the frame that is shown.
  function mount(host, data, { rules, place, remember, playOn } = {}) {
    const last = data.frames.length - 1;
    let { index, unfolded } = place ?? { index: data.open, unfolded: false };

    const button = (text, name, target) =>
      make("button", { type: "button", ariaLabel: name, onclick: () => show(target()) }, text);
    const back = button("‹ Back", "Back", () => index - 1);
    const next = button("Next ›", "Next", () => index + 1);
    const slider = make("input", { type: "range", min: 0, max: last, ariaLabel: "Step" });
    slider.oninput = () => show(slider.valueAsNumber);
    const isFault = ["failure", "error"].includes(data.frames[last].kind);
    const jumpText = isFault ? "Go to the fault" : "Go to the key step";
    const jump = button(jumpText, jumpText, () => data.key);
    const play = make("button", { type: "button", className: "stepper-play", onclick: () => playOn(index) }, "Play on from here");
    const drawing = make("div", { className: "stepper-picture" });
    const captionArea = make("div", { className: "stepper-caption", ariaLive: "polite" });
    const root = make("div", { className: "stepper", tabIndex: 0, role: "group", ariaLabel: "A game, step by step" },
      make("div", { className: "stepper-controls", hidden: last === 0 }, back, slider, next),
      drawing,
      make("div", { className: "stepper-text" }, captionArea, jump, " ", play));

    function showText(frame) {
      const hadFocus = captionArea.contains(document.activeElement);
      captionArea.replaceChildren(...narration(data, frame, { rules, remember }, unfolded));
      const summary = captionArea.querySelector("summary");
      if (hadFocus) (summary ?? root).focus({ preventScroll: true });
      summary?.addEventListener("click", () => {
        unfolded = !summary.parentElement.open;
        remember?.({ index, unfolded });
      });
    }

    function show(wanted) {
      index = Math.max(0, Math.min(last, wanted));
      const frame = data.frames[index];
      slider.value = index;
      slider.ariaValueText = label(data, frame);
      // A button that is really disabled or hidden would drop the keyboard's focus.
      back.ariaDisabled = String(index === 0);
      next.ariaDisabled = String(index === last);
      if (document.activeElement === jump) root.focus({ preventScroll: true });
      jump.hidden = data.key === null || data.key === index;
      play.hidden = !playOn || !frame.size;
      drawing.innerHTML = picture(data, index);
      showText(frame);
      Object.assign(root.dataset, { kind: frame.kind, step: frame.step ?? "", key: index === data.key });
      remember?.({ index, unfolded });
    }

    root.onkeydown = (event) => {
      const target = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: last }[event.key];
      if (target === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      show(target);
    };
    show(index);
    host.replaceChildren(root);
    return root;
  }

  return { mount };
})();
