// Shows a chart, and reports the cell that is clicked. The arrows move; Enter or Space clicks.
export default {
  render({ model, el }) {
    let current = "hard 16/10"; // the one cell that Tab stops on
    const cells = () => [...el.querySelectorAll("[data-cell]")];
    const find = () => cells().find((cell) => cell.dataset.cell === current) ?? cells()[0];

    function draw() {
      const focused = el.contains(document.activeElement);
      el.innerHTML = model.get("value");
      find()?.setAttribute("tabindex", 0);
      if (focused) find()?.focus({ preventScroll: true });
    }

    function visit(cell) {
      find().removeAttribute("tabindex");
      current = cell.dataset.cell;
      cell.tabIndex = 0;
      cell.focus();
    }

    el.addEventListener("click", (event) => {
      const cell = event.target.closest("[data-cell]");
      if (!cell) return;
      visit(cell);
      model.send(current);
    });
    el.addEventListener("keydown", (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -11, ArrowDown: 11 }[event.key];
      if (step) visit(cells()[cells().indexOf(find()) + step] ?? find());
      else if (["Enter", " "].includes(event.key) && !event.shiftKey) model.send(current);
      else return;
      event.preventDefault();
    });
    model.on("change:value", draw);
    draw();
  },
};
