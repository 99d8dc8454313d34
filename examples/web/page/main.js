import { prepareWebGL } from "./webgl.js";
import { prepareWebGPU } from "./webgpu.js";

/**
 * @typedef {{ name: string, slot?: { group: number, index: number } }} Resource
 * @typedef {{ Text: string, Map: { resources: Resource[] } }} Translation
 * @typedef {{ vert: Translation, frag: Translation }} Stages
 * @typedef {(seconds: number) => void} Draw
 */

/** @type {{ essl300: Stages, wgsl: Stages }} */
const shaders = await (await fetch("shaders.json")).json();

/**
 * Animates a canvas, or says in its caption why it cannot.
 * @param {string} id
 * @param {(canvas: HTMLCanvasElement) => Draw | Promise<Draw>} prepare
 */
async function animate(id, prepare) {
  const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById(id));
  try {
    const draw = await prepare(canvas);
    for (;;) {
      draw((await new Promise(requestAnimationFrame)) / 1000);
    }
  } catch (error) {
    canvas.nextElementSibling?.append(`: ${error}`);
  }
}

animate("webgl", (canvas) => prepareWebGL(canvas, shaders.essl300));
animate("webgpu", (canvas) => prepareWebGPU(canvas, shaders.wgsl));
