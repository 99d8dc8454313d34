// The source, with the compiler's messages and the trace of a pixel.

import { complain, find, hint, make, onClick, setChoices } from "./dom.js";
import { codeLine } from "./listing.js";
import { frameAt } from "./painter.js";
import { asked, askPixel, moment, pixelEvents, showVariable } from "./picture.js";
import { ask, latestOnly } from "./server.js";

/** @import { State, Step, Trace } from "./server.js" */
/** @typedef {{ file: string, line: number, depth: number, values: Step[], makesNaN: boolean }} Visit one stay on a line */

const listing = find("source", HTMLElement);
const file = find("file", HTMLSelectElement);
const slider = find("step", HTMLInputElement);

/** @type {State | undefined} */
let state;
/** @type {Trace | undefined} */
let trace;
/** @type {Visit[]} */
let visits = [];
let current = 0;

/** @type {HTMLElement[]} the shown file's, from line 1 */
export let sourceLines = [];

export const shownFile = () => file.value;

/** @param {State} next */
export function showSource(next) {
  state = next;
  const names = (next.sources ?? []).map(({ name }) => name);
  setChoices(
    file,
    names.map((name) => [name, name]),
  );
  file.hidden = names.length < 2;
  const error = next.messages?.find(({ severity, file }) => severity === "error" && names.includes(file));
  if (error) file.value = error.file;
  render();
  if (error) listing.querySelector(".message.error")?.scrollIntoView({ block: "nearest" });
}

const askTrace = latestOnly(async () =>
  asked && !state?.stale ? ask("trace", { ...frameAt(moment), ...asked }) : null,
);

const isUnset = /^(\w+\()?undefined(, undefined)*\)?$/;

export async function retrace() {
  const reply = await askTrace().catch((error) => complain(error) ?? null);
  if (reply === undefined || (!reply && !trace)) return;
  trace = reply ?? undefined;
  visits = [];
  for (const step of trace?.steps ?? []) {
    if (!state?.sources?.some(({ name }) => name === step.File)) continue;
    const last = visits.at(-1);
    const earlier = last?.line === step.Line ? last.values.find(({ Name }) => Name === step.Name) : undefined;
    if (earlier?.Value === step.Value || isUnset.test(step.Value)) continue; // a parameter's copy, or an output to come
    if (last?.file !== step.File || last.line !== step.Line || last.depth !== step.Depth || earlier) {
      visits.push({ file: step.File, line: step.Line, depth: step.Depth, values: [], makesNaN: false });
    }
    const visit = visits[visits.length - 1];
    if (step.Name) visit.values.push(step);
    visit.makesNaN ||= step.NaN;
  }
  const firstNaN = visits.findIndex(({ makesNaN }) => makesNaN);
  goTo(firstNaN < 0 || trace?.failure ? visits.length - 1 : firstNaN);
}

/** @param {number} index */
function goTo(index) {
  current = Math.max(Math.min(index, visits.length - 1), 0);
  if (visits.length) file.value = visits[current].file;
  render();
  listing.querySelector(".current")?.scrollIntoView({ block: "nearest", inline: "start" });
}

function render() {
  const source = state?.sources?.find(({ name }) => name === file.value);
  const focused = listing.contains(document.activeElement) ? document.activeElement?.ariaLabel : null;
  sourceLines = source
    ? source.text
        .replace(/\r?\n$/, "")
        .split(/\r?\n/)
        .map(codeLine)
    : [];
  listing.replaceChildren();
  for (const line of sourceLines) listing.append(line);
  if (!source) listing.append(hint("There is no source to show. The picture returns when the file does."));
  for (const { file: name, line, severity, text } of state?.messages ?? []) {
    if (name === file.value) addMessage(line, severity, text);
    else if (severity === "error") addMessage(0, severity, name ? `${name}:${line}: ${text}` : text);
  }
  find("stepper", HTMLElement).hidden = !trace;
  find("pixel", HTMLElement).textContent = trace
    ? `Pixel ${asked?.x}, ${asked?.y}`
    : "Click a pixel of the picture to see what each line computed for it.";
  if (trace) annotate(trace);
  for (const button of focused ? listing.querySelectorAll("button") : [])
    if (button.ariaLabel === focused) button.focus();
}

/**
 * @param {number} line zero for the top
 * @param {string} severity
 * @param {string} text
 */
function addMessage(line, severity, text) {
  const message = make("div", { className: `message ${severity}` }, text);
  const after = sourceLines[Math.min(line, sourceLines.length) - 1];
  if (after) after.after(message);
  else listing.prepend(message);
}

/** @param {Trace} trace */
function annotate({ failure, notice }) {
  Object.assign(slider, { max: visits.length - 1, value: current });
  const byLine = Map.groupBy(visits.keys(), (i) => (visits[i].file === file.value ? visits[i].line : 0));
  for (const [i, element] of sourceLines.entries()) {
    const turns = byLine.get(i + 1);
    element.classList.toggle("idle", !turns);
    element.classList.toggle("current", turns?.includes(current) ?? false);
    if (turns) element.append(...valuesOf(turns));
  }
  const unnamedNaN = visits.find(({ makesNaN, values }) => makesNaN && !values.some((step) => step.NaN));
  if (unnamedNaN?.file === file.value) addMessage(unnamedNaN.line, "warning", "NaN arises here");
  const last = visits.at(-1);
  const end = last?.file === file.value ? last.line : 0;
  if (failure) addMessage(end, "error", failure);
  if (notice) addMessage(end, "warning", notice);
}

/**
 * A line's values as of the current step, and buttons to its other turns.
 * @param {number[]} visited its visits
 */
function valuesOf(visited) {
  const valued = visited.filter((i) => visits[i].values.length);
  const turns = valued.length ? valued : visited;
  const turn = turns.findLastIndex((i) => i <= current);
  const { file, line, values } = visits[turns[Math.max(turn, 0)]];
  /** @type {HTMLElement[]} */
  const shown = (turn < 0 ? [] : values).map(({ Name: name, Value, NaN: isFirstNaN }) =>
    make(
      "button",
      {
        className: isFirstNaN ? "nan" : "",
        title: "Show it over the whole picture",
        onclick: () => showVariable({ name, file, line }),
      },
      `${name} = ${Value}${isFirstNaN ? " (NaN arises here)" : ""}`,
    ),
  );
  /** @type {(to: number, text: string, label: string) => HTMLElement} */
  const arrow = (to, text, label) =>
    make(
      "button",
      { ariaLabel: `${label} turn of line ${line}`, disabled: !(to in turns), onclick: () => goTo(turns[to]) },
      text,
    );
  if (turns.length > 1) {
    shown.push(
      make(
        "span",
        { className: "turns" },
        arrow(turn - 1, "‹", "Previous"),
        `${turn + 1}/${turns.length}`,
        arrow(turn + 1, "›", "Next"),
      ),
    );
  }
  return shown;
}

file.onchange = render;
slider.oninput = () => goTo(slider.valueAsNumber);
onClick("step-back", () => goTo(current - 1));
onClick("step-into", () => goTo(current + 1));
onClick("step-over", () => {
  const next = visits.findIndex((visit, i) => i > current && visit.depth <= visits[current].depth);
  goTo(next < 0 ? visits.length : next);
});
onClick("end-trace", () => askPixel(undefined));
pixelEvents.addEventListener("ask", retrace);
pixelEvents.addEventListener("change", () => asked && retrace());
