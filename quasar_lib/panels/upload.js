// Sends only the start of a file. A huge one would break the kernel's connection, in silence.
export default {
  render({ model, el }) {
    const input = Object.assign(document.createElement("input"), { type: "file", hidden: true });
    const button = Object.assign(document.createElement("button"), {
      className: "jupyter-widgets jupyter-button widget-button",
      textContent: "Upload",
      onclick: () => input.click(),
    });
    input.onchange = async () => {
      const [file] = input.files;
      if (!file) return;
      model.send(file.name, undefined, [await file.slice(0, model.get("most")).arrayBuffer()]);
      input.value = ""; // so that the same file can come again
    };
    el.append(button, input);
  },
};
