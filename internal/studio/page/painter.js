import { fillBuffers, specs } from "./controls.js";
import { complain } from "./dom.js";
import { ask, latestOnly, toBase64, toImage } from "./server.js";
import { contextChanges, link } from "./webgl.js";

/** @import { Moment } from "./controls.js" */
/** @import { Probe } from "./server.js" */

/**
 * All that the interpreter needs to run the shader.
 * @param {Moment} moment
 * @param {Probe} [probe]
 */
export function frameAt(moment, probe) {
  const buffers = Object.fromEntries([...fillBuffers(moment)].map(([key, bytes]) => [key, toBase64(bytes)]));
  return { specs: specs(), probe, width: moment.width, height: moment.height, buffers };
}

/** Keeps a canvas painted with the shader, or with one of its values: by WebGL if it can, and else by the interpreter. */
export class Painter {
  /** @type {Probe | undefined} */
  probe;
  /** @type {ReturnType<typeof link> | undefined} */
  program;
  isDue = false;
  #isBusy = false;
  #context;
  #translate = latestOnly(() => ask("program", { specs: specs(), probe: this.probe }));

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
    contextChanges.addEventListener("change", () => this.program && this.reload().catch(complain));
  }

  /** Fetches the shader again. If that throws, the last good one stays. */
  async reload() {
    const translation = await this.#translate();
    if (!translation) return;
    this.stop();
    this.program = link(translation);
    this.isDue = true;
  }

  stop() {
    if (typeof this.program === "object") this.program.release();
    this.program = undefined;
  }

  /** @param {Moment} moment */
  paint(moment) {
    if (!this.isDue || this.#isBusy || !this.program) return;
    this.isDue = false;
    if (typeof this.program === "object") {
      this.program.draw(this.#context, fillBuffers(moment), moment.width, moment.height);
    } else {
      this.#interpret(moment);
    }
  }

  /** @param {Moment} moment */
  async #interpret(moment) {
    this.#isBusy = true;
    try {
      const image = toImage(await ask("draw", frameAt(moment, this.probe)));
      for (let alpha = 3; alpha < image.data.length; alpha += 4) image.data[alpha] = 255;
      const { canvas } = this.#context;
      this.#context.drawImage(await createImageBitmap(image), 0, 0, canvas.width, canvas.height);
    } catch (error) {
      this.stop(); // until something changes
      complain(error);
    }
    this.#isBusy = false;
  }
}
