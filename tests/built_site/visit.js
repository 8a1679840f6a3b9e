// The body of a function, for a page that shows lesson 02. It answers Exercise 1, runs the lesson
// as far as the first design, and raises a prize by 1. It returns what it found on the way.
const ANSWER = `def fee_for(value, starts, edge):  # my answer
    return sum(value[start] for start in starts) / len(starts) / (1 - edge)
exercise[1].check(fee_for)`;

async function until(find) {
  for (let tries = 0; tries < 1000; tries++) {
    if (find()) return find();
    await new Promise((wake) => setTimeout(wake, 200));
  }
  throw new Error(`This never came true: ${find}`);
}

await until(() => document.querySelector(".q-bar")?.textContent.includes("Python is ready."));
const { content: notebook, sessionContext } = jupyterapp.shell.currentWidget;
const cellWith = (words) => notebook.widgets.find((c) => c.model.toJSON().source.includes(words));

const answered = Boolean(cellWith("# my answer"));
const exercise = cellWith("exercise[1].check").model;
exercise.sharedModel.setSource(ANSWER);

const design = cellWith("edge_casino = ");
notebook.activeCellIndex = notebook.widgets.indexOf(design) + 1;
await jupyterapp.commands.execute("notebook:run-all-above");
await notebook.scrollToCell(design);

const box = await until(() => design.node.querySelector("[data-key='20 pays'] [type=text]"));
const prize = box.value;
box.value = Number(prize) + 1;
box.dispatchEvent(new Event("change", { bubbles: true }));
await until(() => design.node.querySelector("pre").textContent.includes(`20: ${Number(prize) + 1}`));
await sessionContext.session.kernel.requestKernelInfo(); // Python has written the design down

const outputs = notebook.model.toJSON().cells.flatMap((cell) => cell.outputs ?? []);
const errors = outputs.filter((output) => output.ename).map((output) => output.evalue);
return { answered, prize, errors, passed: JSON.stringify(exercise.toJSON()).includes("✓") };
