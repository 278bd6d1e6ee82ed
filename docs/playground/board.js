// Makes parts of the engine's picture into buttons, for a finger, a mouse or the keyboard.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const place = (cell) => cell.dataset.cell.split(",").map(Number);

/** Rows are offset by half a tile, so up and down zigzag to stay in one column. */
function neighbour(host, cell, [across, down]) {
  const [q, r] = place(cell);
  const sideways = down > 0 ? [0, -1] : [1, 0];
  const steps = down ? (r % 2 ? sideways.reverse() : sideways) : [across];
  const found = steps.map((step) => host.querySelector(`[data-cell="${q + step},${r + down}"]`));
  return found.find(Boolean);
}

/** Where a cell is, for somebody who cannot see it. */
function inWords(cell, cells) {
  const [q, r] = place(cell);
  const places = cells.map(place);
  const top = Math.min(...places.map(([, row]) => row));
  const before = places.filter(([column, row]) => row === r && column < q);
  return `row ${r - top + 1}, space ${before.length + 1}`;
}

function outline(cell, className) {
  const ring = document.createElementNS(cell.namespaceURI, "use");
  ring.setAttribute("href", "#rf-hex");
  ring.setAttribute("class", className);
  cell.append(ring);
}

/** The answers on Tropico's question card look like buttons, so a tap on one works too. */
export function wireAnswers(host, scene, onChoice) {
  for (const word of host.querySelectorAll("rect + text")) {
    const { choice } = scene.buttons.find(({ choice }) => choice.answer === word.textContent) ?? {};
    for (const part of choice ? [word, word.previousElementSibling] : []) {
      part.classList.add("pg-chip");
      part.onclick = () => onChoice(choice);
    }
  }
}

export function wireBoard(host, scene, onCell) {
  const cells = [...host.querySelectorAll("[data-cell]")];
  if (!scene.cells || scene.over) return;
  host.querySelector("svg").setAttribute("role", "group");
  for (const cell of cells) {
    const key = cell.dataset.cell;
    const marked = scene.marked.includes(key);
    const where = scene.coordinates ? `[${place(cell).join(", ")}]` : inWords(cell, cells);
    const label = `${scene.cells[key] ?? "empty"}, ${where}`;
    cell.setAttribute("role", "button");
    cell.setAttribute("aria-label", marked ? `Flip ${label}` : label);
    cell.setAttribute("tabindex", marked || (key === "0,0" && !scene.marked.length) ? 0 : -1);
    cell.classList.toggle("pg-marked", marked);
    cell.classList.toggle("pg-face-down", label.startsWith("face-down"));
    if (marked) {
      outline(cell, "pg-halo");
      outline(cell, "pg-ring");
    }
    if (key === scene.pointed) outline(cell, "pg-pointed");
    outline(cell, "pg-focus");
    cell.onclick = () => onCell(place(cell));
    cell.onkeydown = (event) => {
      if (event.altKey || event.ctrlKey || event.metaKey) return;
      if (event.key in ARROWS) neighbour(host, cell, ARROWS[event.key])?.focus();
      else if (event.key === "Enter" || event.key === " ") onCell(place(cell));
      else return;
      event.preventDefault();
    };
  }
}
