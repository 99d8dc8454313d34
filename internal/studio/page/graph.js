// The graph of a function, and the edits to it.

import { drawBoard, labelOf } from "./board.js";
import { complain, find, hint, make, onClick, setChoices } from "./dom.js";
import { layOut } from "./layout.js";
import { preview } from "./picture.js";
import { ask, latestOnly } from "./server.js";

/** @import { Input, Node, State, View } from "./server.js" */

const board = find("board", HTMLElement);
const functions = find("function", HTMLSelectElement);
const search = find("search", HTMLInputElement);

/** @type {State | undefined} */
let state;
/** @type {View | undefined} */
let view;
/** @type {Node[]} */
let nodes = [];
let chosen = 0;

const askView = latestOnly(() => ask("graph", { function: Number(functions.value) }));

/** @param {State | undefined} next */
export async function showGraph(next = state) {
  state = next;
  find("undo", HTMLButtonElement).disabled = !state?.edits;
  if (!document.body.classList.contains("graph")) return preview.stop();
  if (!state?.shader) return board.replaceChildren(hint("The graph appears once the shader compiles."));
  view = (await askView()) ?? view;
  if (!view) return;
  setChoices(
    functions,
    view.functions.map(({ id, name }) => [String(id), name || `function ${id}`]),
  );
  functions.value = String(view.function);
  listOperators();
  await render();
}

async function render() {
  const piece = layOut(view?.items ?? []);
  const hadFocus = board.contains(document.activeElement);
  nodes = piece.boxes.flatMap(({ node }) => node ?? []);
  board.replaceChildren(
    nodes.length ? drawBoard(piece, chosen, { choose, connect }) : hint("This function is too large to draw."),
  );
  const element = board.querySelector(".chosen");
  element?.scrollIntoView({ block: "nearest", inline: "nearest" });
  if (hadFocus && element instanceof HTMLElement) element.focus();
  const node = nodes.find(({ id }) => id === chosen);
  find("inspector", HTMLElement).replaceChildren(
    ...(node
      ? inspect(node)
      : [hint("Choose a node to see its value and change it. Drag from a blue dot to an input to connect them.")]),
  );
  const canvas = find("preview", HTMLElement);
  try {
    preview.probe = { node: chosen };
    if (node) await preview.reload();
    canvas.hidden = !node;
  } catch {
    canvas.hidden = true; // it is no number or vector
  }
  if (canvas.hidden) preview.stop();
}

/** @param {number} node */
function choose(node) {
  chosen = node;
  render();
}

/** @param {object} change */
async function edit(change) {
  try {
    chosen = await ask("edit", { version: state?.version, ...change });
    complain();
    await showGraph();
  } catch (error) {
    complain(error);
  }
}

/** @type {(node: number, input: number, source: number) => void} */
const connect = (node, input, source) => edit({ action: "connect", node, input, source });

/** @param {Node} node */
function inspect(node) {
  const remove = make("button", { type: "button", onclick: () => edit({ action: "delete", node: node.id }) }, "Delete");
  return [
    make("h2", {}, node.line ? `${node.title}, line ${node.line}` : node.title),
    ...node.inputs.map((input, i) => inspectInput(node, input, i)),
    remove,
  ];
}

/**
 * @param {Node} node
 * @param {Input} input
 * @param {number} i
 */
function inspectInput(node, { type, source, text, editable }, i) {
  const name = `Input ${i + 1}`;
  const fitting = nodes.filter((other) => other.type === type && other !== node);
  const choices = fitting.map(
    (other) => new Option(`${labelOf(other)} (#${other.id})`, String(other.id), false, other.id === source),
  );
  const select = make(
    "select",
    { ariaLabel: `${name} source` },
    ...(source ? [] : [new Option(editable ? "A constant" : text, "")]),
    ...choices,
  );
  select.onchange = () => connect(node.id, i, Number(select.value));
  const field = make("input", {
    ariaLabel: `${name} constant`,
    value: text ?? "",
    placeholder: "or a constant",
    hidden: !editable,
  });
  field.onchange = () => edit({ action: "set", node: node.id, input: i, numbers: field.value });
  return make("label", {}, `${name}: ${type}`, select, field);
}

function listOperators() {
  const wanted = search.value.trim().toLowerCase();
  const matching = (view?.operators ?? []).filter((name) => name.includes(wanted));
  const add = (/** @type {string} */ operator) =>
    edit({ action: "add", operator, node: nodes.some(({ id }) => id === chosen) ? chosen : view?.function });
  const buttons = matching
    .sort((a, b) => Number(b === wanted) - Number(a === wanted))
    .map((name) => make("button", { type: "button", onclick: () => add(name) }, name));
  find("operators", HTMLElement).replaceChildren(...(buttons.length ? buttons : [hint("No operator has that name.")]));
}

const undo = () => ask("undo", {}).catch(complain);

const zoom = find("zoom", HTMLInputElement);
zoom.oninput = () => board.style.setProperty("--zoom", zoom.value);
functions.onchange = () => showGraph().catch(complain);
search.oninput = listOperators;
search.onkeydown = ({ key }) => {
  if (key === "Enter") find("operators", HTMLElement).querySelector("button")?.click();
};
board.onkeydown = (event) => {
  if (event.key === "Delete" && chosen) edit({ action: "delete", node: chosen });
  if (event.key === "z" && (event.ctrlKey || event.metaKey)) undo();
};
onClick("undo", undo);
