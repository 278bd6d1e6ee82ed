// Steps through a game. It knows no rule: every picture and sentence comes from data.py.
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
      lines.length = data.scenes[n].size;
      for (const [at, part] of data.scenes[n].changes) lines[at] = data.parts[part];
    }
    return lines.join("\n");
  }

  function label(scene) {
    const name = scene.step === undefined ? "Setup" : `Step ${scene.step}`;
    return scene.note ? `${name}: ${scene.note}` : name;
  }

  // `rules` is the address of the site's root. Without it, clauses are named but not linked.
  function clauseName([id], rules) {
    if (rules === undefined) return make("small", {}, id);
    const [game, ...rest] = id.split(".");
    return make("small", {}, make("a", { href: `${rules}${game}/rules.html#${id}` }, rest.join(".")));
  }

  function differences(rows) {
    return rows.map(([subject, expected, found]) =>
      make("dl", {},
        make("dt", {}, subject),
        make("dd", {}, make("b", {}, "Expected "), expected),
        make("dd", {}, make("b", {}, "Found "), found)));
  }

  function narration(data, scene, rules, unfolded) {
    const sentences = scene.says.map((n) => data.sentences[n]);
    const cited = [...new Set(sentences.flatMap(([, clauses]) => clauses))].map((n) => data.clauses[n]);
    const said = sentences.map(([text, [main]]) =>
      make("p", {}, text, " ", main === undefined ? "" : clauseName(data.clauses[main], rules)));
    const items = cited.map((clause) =>
      make("li", {}, clause[2], " ", clauseName(clause, rules), make("small", {}, ` (${clause[1]})`)));
    const failed = scene.kind === "failure";
    const summary = failed ? "The rules in question" : "The rules at work";
    const fold = make("details", { open: unfolded || failed || scene.kind === "refused" },
      make("summary", {}, `${summary} (${cited.length})`), make("ul", {}, ...items));
    return [
      make("p", { className: "stepper-label" }, label(scene)),
      ...said,
      ...differences(scene.differences ?? []),
      ...(cited.length ? [fold] : []),
    ];
  }

  function mount(host, data, { rules } = {}) {
    const last = data.scenes.length - 1;
    let index = data.open;
    let unfolded = false;

    const button = (text, name, target) =>
      make("button", { type: "button", ariaLabel: name, onclick: () => show(target()) }, text);
    const back = button("‹ Back", "Back", () => index - 1);
    const next = button("Next ›", "Next", () => index + 1);
    const slider = make("input", { type: "range", min: 0, max: last, ariaLabel: "Step" });
    slider.oninput = () => show(slider.valueAsNumber);
    const isFault = ["failure", "error"].includes(data.scenes[last].kind);
    const jumpText = isFault ? "Go to the fault" : "Go to the key step";
    const jump = button(jumpText, jumpText, () => data.key);
    const drawing = make("div", { className: "stepper-picture" });
    const story = make("div", { className: "stepper-story", ariaLive: "polite" });
    const root = make("div", { className: "stepper", tabIndex: 0, role: "group", ariaLabel: "A game, step by step" },
      make("div", { className: "stepper-controls", hidden: last === 0 }, back, slider, next),
      drawing,
      make("div", { className: "stepper-text" }, story, jump));

    function show(wanted) {
      index = Math.max(0, Math.min(last, wanted));
      const scene = data.scenes[index];
      slider.value = index;
      slider.ariaValueText = label(scene);
      // A button that is really disabled or hidden would drop the keyboard's focus.
      back.ariaDisabled = String(index === 0);
      next.ariaDisabled = String(index === last);
      if (document.activeElement === jump) root.focus({ preventScroll: true });
      jump.hidden = data.key === null || data.key === index;
      drawing.innerHTML = picture(data, index);
      story.replaceChildren(...narration(data, scene, rules, unfolded));
      const summary = story.querySelector("summary");
      if (summary) summary.onclick = () => (unfolded = !summary.parentElement.open);
      Object.assign(root.dataset, { kind: scene.kind, step: scene.step ?? "", key: index === data.key });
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
