// Lays a function out from left to right. Each item stands in the column after what it uses, and a
// branch or a loop is one large item whose frames are laid out in the same way.

/** @import { Item, Node } from "./server.js" */
/** @typedef {{ x: number, y: number, width: number, height: number, node?: Node, title?: string }} Box a node or a frame */
/** @typedef {{ width: number, height: number, boxes: Box[] }} Piece */

export const ROW = 20;
const WIDTH = 150;
const GAP_X = 36;
const GAP_Y = 12;
const PADDING = 12;

/**
 * @param {Box[]} boxes
 * @param {number} x
 * @param {number} y
 */
const shifted = (boxes, x, y) => boxes.map((box) => ({ ...box, x: box.x + x, y: box.y + y }));

/**
 * @param {Item} item
 * @returns {Piece}
 */
function pieceOf({ frames = [], ...node }) {
  /** @type {Piece} */
  const piece = { width: 0, height: 0, boxes: [] };
  if (node.inputs) {
    Object.assign(piece, { width: WIDTH, height: ROW * (1 + node.inputs.length) });
    piece.boxes.push({ x: 0, y: 0, width: WIDTH, height: piece.height, node: /** @type {Node} */ (node) });
  }
  for (const { title, items } of frames) {
    const inner = layOut(items);
    const y = piece.height && piece.height + GAP_Y / 2;
    const frame = {
      x: 0,
      y,
      width: Math.max(inner.width + 2 * PADDING, WIDTH),
      height: inner.height + ROW + PADDING,
      title,
    };
    piece.boxes.push(frame, ...shifted(inner.boxes, PADDING, y + ROW));
    Object.assign(piece, { width: Math.max(piece.width, frame.width), height: y + frame.height });
  }
  return piece;
}

/**
 * @param {Item[]} items in the order in which they run
 * @returns {Piece}
 */
export function layOut(items) {
  const pieces = items.map(pieceOf);
  const owners = new Map(pieces.flatMap(({ boxes }, i) => boxes.map(({ node }) => [node?.id, i])));
  // What has frames, or gives no value, keeps its order among its kind.
  const isOrdered = items.map((item) => !!item.frames || !item.type);
  const needs = pieces.map(({ boxes }, i) => {
    const sources = boxes
      .flatMap(({ node }) => node?.inputs ?? [])
      .map(({ source }) => (source ? owners.get(source) : undefined));
    const afterControl = isOrdered[i] || items[i].title === "merge" ? isOrdered.lastIndexOf(true, i - 1) : undefined;
    return [...sources, afterControl].filter((other) => other !== undefined).filter((other) => other >= 0 && other < i);
  });
  const columns = pieces.map(() => 0);
  for (const [i, earlier] of needs.entries()) columns[i] = Math.max(0, ...earlier.map((other) => columns[other] + 1));
  // Then values move right, up to their first user, which shortens the wires.
  const limits = pieces.map(() => Infinity);
  for (let i = pieces.length - 1; i >= 0; i--) {
    if (!isOrdered[i] && limits[i] < Infinity) columns[i] = limits[i];
    for (const other of needs[i]) limits[other] = Math.min(limits[other], columns[i] - 1);
  }

  /** @type {Piece} */
  const whole = { width: 0, height: 0, boxes: [] };
  const tops = pieces.map(() => 0);
  /** @param {number} i */
  const wish = (i) => (needs[i].length ? Math.min(...needs[i].map((other) => tops[other])) : Infinity);
  const byColumn = Map.groupBy(pieces.keys(), (i) => columns[i]);
  for (const column of [...byColumn.keys()].sort((a, b) => a - b)) {
    const members = (byColumn.get(column) ?? []).sort((a, b) => wish(a) - wish(b) || a - b);
    const x = whole.width && whole.width + GAP_X;
    let y = 0;
    for (const i of members) {
      tops[i] = y;
      whole.boxes.push(...shifted(pieces[i].boxes, x, y));
      whole.width = Math.max(whole.width, x + pieces[i].width);
      whole.height = Math.max(whole.height, y + pieces[i].height);
      y += pieces[i].height + GAP_Y;
    }
  }
  return whole;
}
