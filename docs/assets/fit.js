// Fits what cannot wrap to a narrow screen: a table becomes a stack, and a drawn board gets smaller.
"use strict";
(() => {
  const BOARD = /(?: {3}[hwf]){5}/;
  const content = document.querySelector(".md-content__inner");

  function fitTable(table) {
    const headings = [...table.querySelectorAll("th")].map((cell) => cell.textContent);
    for (const cell of table.querySelectorAll("td")) cell.dataset.heading = headings[cell.cellIndex] ?? "";
    const holder = table.closest(".md-typeset__scrollwrap");
    holder.classList.remove("stacked");
    holder.classList.toggle("stacked", holder.scrollWidth > holder.clientWidth || table.scrollWidth > table.clientWidth);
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
