// A translation beside the source, and saving it.

import { complain, download, find, hint, onClick, setChoices } from "./dom.js";
import { codeLine } from "./listing.js";
import { ask, latestOnly } from "./server.js";
import { shownFile, sourceLines } from "./source.js";

/** @import { OutputLine, State } from "./server.js" */

const listing = find("output", HTMLElement);
const source = find("source", HTMLElement);
const target = find("target", HTMLSelectElement);
const optimize = find("optimize", HTMLInputElement);

/** @type {State | undefined} */
let state;
/** @type {OutputLine[]} */
let lines = [];
let savedVersion = -1;

export const hasUnsavedEdits = () => !!state?.edits && state.version !== savedVersion;

const request = () => ({ target: target.value || "spirv", optimize: optimize.checked });
const askOutput = latestOnly(() => ask("output", request()).catch((/** @type {Error} */ error) => error));

/** @param {State} next */
export function showOutput(next) {
  state = next;
  /** @type {[string, string][]} */
  const targets = next.targets.map((name) => [name, name === "spirv" ? "SPIR-V" : name]);
  if (target.length === 1) setChoices(target, [["", "No output"], ...targets]);
  refresh();
}

async function refresh() {
  listing.hidden = !target.value;
  const reply = target.value ? await askOutput() : undefined;
  if (!reply) return;
  lines = reply instanceof Error ? [] : reply;
  listing.replaceChildren(...(reply instanceof Error ? [hint(reply.message)] : []));
  for (const { text } of lines) listing.append(codeLine(text));
}

/**
 * Lights a source line, and all that came from it.
 * @param {number} line
 * @param {HTMLElement} [reveal] the side to scroll
 */
function light(line, reveal) {
  const isMatching = !listing.hidden && !state?.stale;
  for (const [i, element] of sourceLines.entries()) element.classList.toggle("lit", isMatching && i + 1 === line);
  for (const [i, from] of lines.entries()) {
    listing.children[i].classList.toggle("lit", isMatching && from.file === shownFile() && from.line === line);
  }
  reveal?.querySelector(".lit")?.scrollIntoView({ block: "nearest", inline: "start" });
}

/** @param {Event} event */
const lineOf = ({ target }) => (target instanceof Element ? target.closest("div") : null);

source.onpointerover = (event) => light(sourceLines.indexOf(/** @type {HTMLElement} */ (lineOf(event))) + 1, listing);
listing.onpointerover = (event) => {
  const from = lines[[...listing.children].indexOf(lineOf(event) ?? listing)];
  light(from?.file === shownFile() ? (from.line ?? 0) : 0, source);
};
source.onkeydown = (event) => {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!step || listing.hidden) return;
  event.preventDefault();
  light(sourceLines.findIndex((line) => line.classList.contains("lit")) + 1 + step, listing);
  source.querySelector(".lit")?.scrollIntoView({ block: "nearest", inline: "start" });
};
target.onchange = refresh;
optimize.onchange = refresh;

onClick("save", async () => {
  try {
    const version = state?.version ?? -1;
    const { target } = request();
    const contents = Uint8Array.fromBase64(await ask("export", request()));
    const suffix = { spirv: "spv", msl: "metal" }[target] ?? target.replace(/\d+$/, "");
    download(`${state?.path.split(/[\\/]/).at(-1) || "starter"}.${suffix}`, new Blob([contents]));
    savedVersion = version;
  } catch (error) {
    complain(error);
  }
});
