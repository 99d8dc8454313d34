// The picture, its time, its size and the mouse.

import { isAnimated } from "./controls.js";
import { complain, download, find, onClick } from "./dom.js";
import { Painter } from "./painter.js";

/** @import { Moment } from "./controls.js" */
/** @import { Probe } from "./server.js" */

const canvas = find("picture", HTMLCanvasElement);
const marker = find("marker", HTMLElement);
const [scrub, time, width, height] = ["scrub", "time", "width", "height"].map((id) => find(id, HTMLInputElement));

/** @type {Moment} */
export const moment = { time: 0, delta: 1 / 60, frame: 0, width: 0, height: 0, mouse: [0, 0, 0, 0] };

export const picture = new Painter(canvas);
export const preview = new Painter(find("preview", HTMLCanvasElement));

/** Tells of "change" when what a pixel computes has, and of "ask" when another is chosen. */
export const pixelEvents = new EventTarget();

/** @type {{ x: number, y: number } | undefined} */
export let asked;

let isPaused = false;

export function repaint() {
  picture.isDue = true;
  preview.isDue = true;
  pixelEvents.dispatchEvent(new Event("change"));
}

/** @param {boolean} paused */
function pause(paused) {
  isPaused = paused;
  find("pause", HTMLElement).textContent = paused ? "Play" : "Pause";
}

/**
 * A trace is of one moment, so asking stops the clock, and playing ends the trace.
 * @param {typeof asked} pixel
 */
export function askPixel(pixel) {
  asked = pixel;
  marker.hidden = !pixel;
  if (pixel) {
    marker.style.left = `${(100 * (pixel.x + 0.5)) / moment.width}%`;
    marker.style.top = `${(100 * (pixel.y + 0.5)) / moment.height}%`;
    pause(true);
  }
  pixelEvents.dispatchEvent(new Event("ask"));
}

/** @param {Probe} [probe] the variable to show in place of the colour */
export async function showVariable(probe) {
  const notice = find("probing", HTMLElement);
  try {
    picture.probe = probe;
    await picture.reload();
    notice.hidden = !probe;
    notice.children[0].textContent = `Showing ${probe?.name} after line ${probe?.line}`;
  } catch (error) {
    if (probe) await showVariable();
    complain(error);
  }
}

function resize() {
  if (!width.validity.valid || !height.validity.valid || !width.value || !height.value) return;
  const size = { width: width.valueAsNumber, height: height.valueAsNumber };
  Object.assign(canvas, size);
  Object.assign(moment, size);
  askPixel(undefined);
  repaint();
}

/** @param {number} seconds */
function setTime(seconds) {
  moment.time = seconds;
  scrub.max = String(Math.max(Number(scrub.max), Math.ceil(seconds / 30) * 30));
  scrub.valueAsNumber = seconds;
  if (document.activeElement !== time) time.value = seconds.toFixed(2);
}

/** @param {PointerEvent} event */
function pixelAt({ offsetX, offsetY }) {
  /** @type {(offset: number, shown: number, size: number) => number} */
  const scale = (offset, shown, size) => Math.min(Math.max(Math.floor((offset / shown) * size), 0), size - 1);
  return { x: scale(offsetX, canvas.clientWidth, moment.width), y: scale(offsetY, canvas.clientHeight, moment.height) };
}

// A click asks a pixel. A drag moves the mouse, which is as on Shadertoy: from the bottom left, and negative once released.
canvas.onpointerdown = (down) => {
  const start = pixelAt(down);
  let isDrag = false;
  canvas.setPointerCapture(down.pointerId);
  canvas.onpointermove = (move) => {
    isDrag ||= Math.hypot(move.offsetX - down.offsetX, move.offsetY - down.offsetY) > 3;
    if (!isDrag) return;
    const { x, y } = pixelAt(move);
    moment.mouse = [x, moment.height - y, start.x, start.y - moment.height];
    repaint();
  };
  canvas.onpointerup = () => {
    canvas.onpointermove = null;
    if (!isDrag) return askPixel(start);
    moment.mouse[2] = -start.x;
    repaint();
  };
};

/** @type {Record<string, [number, number]>} */
const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1], Enter: [0, 0] };

canvas.onkeydown = (event) => {
  if (event.key === "Escape") askPixel(undefined);
  if (!(event.key in arrows)) return;
  event.preventDefault();
  const [dx, dy] = arrows[event.key].map((step) => (event.shiftKey ? 10 * step : step));
  const { x, y } = asked ?? { x: moment.width >> 1, y: moment.height >> 1 };
  askPixel({ x: (x + dx + moment.width) % moment.width, y: (y + dy + moment.height) % moment.height });
};

for (const input of [scrub, time]) {
  input.oninput = () => {
    pause(true);
    setTime(input.valueAsNumber || 0);
    repaint();
  };
}
width.oninput = resize;
height.oninput = resize;
onClick("pause", () => {
  pause(!isPaused);
  if (!isPaused) askPixel(undefined);
});
onClick("save-png", () => canvas.toBlob((png) => png && download("picture.png", png)));
find("probing", HTMLElement).children[1].addEventListener("click", () => showVariable());

let lastTick = performance.now();

/** @param {number} now */
function tick(now) {
  if (!isPaused && isAnimated()) {
    moment.delta = Math.max(now - lastTick, 0) / 1000;
    moment.frame++;
    setTime(moment.time + moment.delta);
    repaint();
  }
  lastTick = now;
  picture.paint(moment);
  preview.paint(moment);
  const drawer = find("drawer", HTMLElement);
  const isInterpreted = typeof picture.program === "string";
  const label = picture.program ? `Drawn by ${isInterpreted ? "the interpreter" : "WebGL 2"}` : "";
  if (drawer.textContent !== label)
    Object.assign(drawer, { textContent: label, title: isInterpreted ? picture.program : "" });
  requestAnimationFrame(tick);
}

resize();
requestAnimationFrame(tick);
