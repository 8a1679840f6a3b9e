// JupyterLab treats Enter, the arrows and letters as notebook shortcuts, even on a control.
// Inside a panel they belong to the control. Shift-Enter and the like still get through.
export default {
  initialize() {
    if (document.body.dataset.quasarKeys) return;
    document.body.dataset.quasarKeys = "on";
    document.body.addEventListener("keydown", (event) => {
      const held = event.ctrlKey || event.metaKey || event.altKey || event.shiftKey;
      if (!held && event.key !== "Escape" && event.target.closest?.(".q-panel")) {
        event.stopPropagation();
      }
    });
  },
  render() {},
};
