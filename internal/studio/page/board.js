// Draws a laid-out function, and lets a wire be dragged from a value to an input.

import { make } from "./dom.js";
import { ROW } from "./layout.js";

/** @import { Box, Piece } from "./layout.js" */
/** @import { Node } from "./server.js" */
/** @typedef {{ choose(node: number): void, connect(node: number, input: number, source: number): void }} Actions */

const MARGIN = 20;

/** @param {Node} node */
export const labelOf = ({ title, name }) => (name && title !== "parameter" ? `${name} = ${title}` : (name ?? title));

/** @param {string} tag */
const svg = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);

/** @type {(path: Element, x1: number, y1: number, x2: number, y2: number) => void} */
function route(path, x1, y1, x2, y2) {
  const bend = Math.min(Math.max(Math.abs(x2 - x1) / 2, 18), 120);
  path.setAttribute("d", `M${x1},${y1} C${x1 + bend},${y1} ${x2 - bend},${y2} ${x2},${y2}`);
}

/**
 * @param {Piece} piece
 * @param {number} chosen
 * @param {Actions} actions
 */
export function drawBoard({ width, height, boxes }, chosen, actions) {
  const sheet = make("div", { className: "sheet" });
  Object.assign(sheet.style, { width: `${width + MARGIN}px`, height: `${height + MARGIN}px`, margin: `${MARGIN}px` });
  const wires = svg("svg");
  const byId = new Map(boxes.map((box) => [box.node?.id, box]));
  /** @type {(element: HTMLElement, box: Box) => void} */
  const place = (element, { x, y, width, height }) => {
    Object.assign(element.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
    sheet.append(element);
  };
  for (const box of boxes) if (!box.node) place(make("div", { className: "frame" }, box.title ?? ""), box);
  sheet.append(wires);
  for (const box of boxes) {
    if (!box.node) continue;
    const { id, inputs } = box.node;
    const element = drawNode(box.node, actions);
    element.classList.toggle("chosen", id === chosen);
    element.querySelector(".out")?.addEventListener("pointerdown", () => dragWire(sheet, wires, box, id, actions));
    place(element, box);
    for (const [i, { source }] of inputs.entries()) {
      const from = source && byId.get(source);
      if (!from) continue;
      const path = wires.appendChild(svg("path"));
      path.classList.toggle("lit", chosen === id || chosen === source);
      route(path, from.x + from.width, from.y + ROW / 2, box.x, box.y + ROW * (i + 1.5));
    }
  }
  return sheet;
}

/**
 * @param {Node} node
 * @param {Actions} actions
 */
function drawNode(node, { choose }) {
  const label = labelOf(node);
  const head = make("div", {}, make("span", {}, label), make("span", { className: "hint" }, node.type ?? ""));
  if (node.type) head.append(make("i", { className: "port out" }));
  const element = make("div", { className: "node", tabIndex: 0, role: "button", ariaLabel: label, title: label }, head);
  element.dataset.node = String(node.id);
  for (const [i, { type, text }] of node.inputs.entries()) {
    const row = make(
      "div",
      {},
      make("i", { className: "port" }),
      make("span", { className: text ? "number" : "hint" }, text || type),
    );
    row.dataset.input = String(i);
    element.append(row);
  }
  element.onclick = () => choose(node.id);
  element.onkeydown = ({ key }) => {
    if (key === "Enter") choose(node.id);
  };
  return element;
}

/**
 * @param {HTMLElement} sheet
 * @param {Element} wires
 * @param {Box} from
 * @param {number} source
 * @param {Actions} actions
 */
function dragWire(sheet, wires, from, source, { connect }) {
  const path = wires.appendChild(svg("path"));
  path.classList.add("lit");
  document.onpointermove = ({ clientX, clientY }) => {
    const { left, top } = sheet.getBoundingClientRect();
    route(
      path,
      from.x + from.width,
      from.y + ROW / 2,
      (clientX - left) / sheet.currentCSSZoom,
      (clientY - top) / sheet.currentCSSZoom,
    );
  };
  document.onpointerup = ({ clientX, clientY }) => {
    document.onpointermove = null;
    document.onpointerup = null;
    path.remove();
    const row = document.elementFromPoint(clientX, clientY)?.closest("[data-input]");
    if (row instanceof HTMLElement) connect(Number(row.parentElement?.dataset.node), Number(row.dataset.input), source);
  };
}
