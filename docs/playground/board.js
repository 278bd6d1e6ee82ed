// Makes parts of the engine's picture into buttons, for a finger, a mouse or the keyboard.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const coordinates = (cell) => cell.dataset.cell.split(",").map(Number);

/** Rows are offset by half a tile, so up and down zigzag to stay in one column. */
function neighbour(host, cell, [across, down]) {
  const [q, r] = coordinates(cell);
  const sideways = down > 0 ? [0, -1] : [1, 0];
  const steps = down ? (r % 2 ? sideways.reverse() : sideways) : [across];
  const found = steps.map((step) => host.querySelector(`[data-cell="${q + step},${r + down}"]`));
  return found.find(Boolean);
}

/** Describe where a cell is, for a screen reader. */
function describePosition(cell, cells) {
  const [q, r] = coordinates(cell);
  const all = cells.map(coordinates);
  const top = Math.min(...all.map(([, row]) => row));
  const before = all.filter(([column, row]) => row === r && column < q);
  return `row ${r - top + 1}, space ${before.length + 1}`;
}

function outline(cell, className) {
  const ring = document.createElementNS(cell.namespaceURI, "use");
  ring.setAttribute("href", "#rf-hex");
  ring.setAttribute("class", className);
  cell.append(ring);
}

/** The answers on Tropico's question card look like buttons, so a tap on one works too. */
export function wireAnswers(host, screen, onChoice) {
  for (const word of host.querySelectorAll("rect + text")) {
    const { choice } = screen.buttons.find(({ choice }) => choice.answer === word.textContent) ?? {};
    for (const part of choice ? [word, word.previousElementSibling] : []) {
      part.classList.add("pg-chip");
      part.onclick = () => onChoice(choice);
    }
  }
}

export function wireBoard(host, screen, onCell) {
  const cells = [...host.querySelectorAll("[data-cell]")];
  if (!screen.cells || screen.over) return;
  host.querySelector("svg").setAttribute("role", "group");
  for (const cell of cells) {
    const key = cell.dataset.cell;
    const marked = screen.marked.includes(key);
    const where = screen.coordinates ? `[${coordinates(cell).join(", ")}]` : describePosition(cell, cells);
    const label = `${screen.cells[key] ?? "empty"}, ${where}`;
    cell.setAttribute("role", "button");
    cell.setAttribute("aria-label", marked ? `Flip ${label}` : label);
    cell.setAttribute("tabindex", marked || (key === "0,0" && !screen.marked.length) ? 0 : -1);
    cell.classList.toggle("pg-marked", marked);
    cell.classList.toggle("pg-face-down", label.startsWith("face-down"));
    if (marked) {
      outline(cell, "pg-halo");
      outline(cell, "pg-ring");
    }
    if (key === screen.pointed) outline(cell, "pg-pointed");
    outline(cell, "pg-focus");
    cell.onclick = () => onCell(coordinates(cell));
    cell.onkeydown = (event) => {
      if (event.altKey || event.ctrlKey || event.metaKey) return;
      if (event.key in ARROWS) neighbour(host, cell, ARROWS[event.key])?.focus();
      else if (event.key === "Enter" || event.key === " ") onCell(coordinates(cell));
      else return;
      event.preventDefault();
    };
  }
}
