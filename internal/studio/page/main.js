import { showControls } from "./controls.js";
import { complain, find, onClick } from "./dom.js";
import { showGraph } from "./graph.js";
import { hasUnsavedEdits, showOutput } from "./output.js";
import { picture, preview, repaint, showVariable } from "./picture.js";
import { ask, listen } from "./server.js";
import { retrace, showSource } from "./source.js";

/** @import { State } from "./server.js" */

/**
 * @param {string} text
 * @param {boolean} isBad
 */
function setStatus(text, isBad) {
  Object.assign(find("status", HTMLElement), { textContent: text, className: isBad ? "bad" : "" });
}

/** @param {boolean} respecialized */
async function settingChanged(respecialized) {
  try {
    if (respecialized)
      await Promise.all(
        [picture, preview].map((painter) => (painter === picture || painter.program) && painter.reload()),
      );
    if (respecialized) complain();
    repaint();
  } catch (error) {
    complain(error);
  }
}

/** @param {State} state */
async function show(state) {
  const errors = state.messages?.filter(({ severity }) => severity === "error").length ?? 0;
  find("path", HTMLElement).textContent = state.path || "The starter shader";
  find("outdated", HTMLElement).hidden = !state.stale || !state.edits || errors > 0;
  showSource(state);
  showOutput(state);
  if (state.shader) {
    await showControls(state.shader, settingChanged);
    await showVariable(picture.probe);
  }
  await Promise.all([retrace(), showGraph(state)]);
  const kept = state.shader ? "; showing the last good picture" : "";
  const edits = state.edits ? `, with ${state.edits} graph edit${state.edits > 1 ? "s" : ""}` : "";
  setStatus(errors ? `${errors} error${errors > 1 ? "s" : ""}${kept}` : `Up to date${edits}`, errors > 0);
}

let shown = Promise.resolve();
listen(
  (state) => {
    shown = shown.then(() => show(state)).catch(complain);
  },
  () => setStatus("The server has stopped. Run goshade studio again, and open its new address.", true),
);

for (const tab of ["source", "graph"]) {
  onClick(`tab-${tab}`, () => {
    document.body.classList.toggle("graph", tab === "graph");
    for (const other of ["source", "graph"]) find(`tab-${other}`, HTMLElement).ariaPressed = String(other === tab);
    complain();
    showGraph().catch(complain);
  });
}

onClick("theme", () => {
  const { style } = document.documentElement;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
});

find("outdated", HTMLElement).children[1].addEventListener("click", () => {
  if (!hasUnsavedEdits() || confirm("Your graph edits are not saved. Discard them?"))
    ask("undo", { all: true }).catch(complain);
});

addEventListener("beforeunload", (event) => {
  if (hasUnsavedEdits()) event.preventDefault();
});
