// Fits a page to a narrow screen: a table becomes a stack, a drawn board gets smaller, and a line of
// code wraps to its own indent.
"use strict";
(() => {
  const BOARD = /(?: {3}[hwf]){5}/;
  const content = document.querySelector(".md-content__inner");

  // A line goes on under its first word, or under the words that follow a prompt or a report's label.
  const INDENT = /^(?:>>> |\.\.\. | {2}\w+(?: \w+)? {2})? */;
  for (const line of content.querySelectorAll('pre > code > [id^="_line"]')) {
    const { length } = line.textContent.match(INDENT)[0];
    if (length) line.style.setProperty("--indent", `${length}ch`);
    // A first word too long for a phone would drop to the next row, and leave an empty one.
    if (/^ +\S{20}/.test(line.textContent)) line.classList.add("long-word");
  }

  // A sentence in a column so narrow that it has a word or two to a line.
  const isSqueezed = (cell) => cell.textContent.length > 60 && cell.clientWidth > 0 && cell.clientWidth < 130;

  function fitTable(table) {
    const headings = [...table.querySelectorAll("th")].map((cell) => cell.textContent);
    const cells = [...table.querySelectorAll("td")];
    for (const cell of cells) cell.dataset.heading = headings[cell.cellIndex] ?? "";
    const holder = table.closest(".md-typeset__scrollwrap");
    holder.classList.remove("stacked");
    const overflows = holder.scrollWidth > holder.clientWidth || table.scrollWidth > table.clientWidth;
    holder.classList.toggle("stacked", overflows || cells.some(isSqueezed));
  }

  function fitBoard(code) {
    Object.assign(code.style, { whiteSpace: "pre", fontSize: "" });
    let size = parseFloat(getComputedStyle(code).fontSize);
    while (code.scrollWidth > code.clientWidth && size > 5) code.style.fontSize = `${(size -= 0.25)}px`;
  }

  function fit() {
    content.querySelectorAll(".md-typeset__scrollwrap table").forEach(fitTable);
    [...content.querySelectorAll("pre > code")].filter((code) => BOARD.test(code.textContent)).forEach(fitBoard);
  }

  let width = innerWidth;
  addEventListener("resize", () => {
    if (innerWidth !== width) fit(); // a phone changes its height whenever it scrolls
    width = innerWidth;
  });
  addEventListener("load", fit); // by when the theme has wrapped the tables
  content.addEventListener("toggle", (event) => event.target.querySelector("table") && fit(), true);
  content.addEventListener("change", fit); // another tab
})();
