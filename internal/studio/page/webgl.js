// Draws the server's translations off screen. Row 0 of WebGL's picture is the shader's top row.

import { textures } from "./controls.js";

/** @import { Program, Resource } from "./server.js" */

const surface = new OffscreenCanvas(1, 1);
const gl = surface.getContext("webgl2", { alpha: false, antialias: false, depth: false });

/** Tells when all that was made here is gone, and again when it can be made anew. */
export const contextChanges = new EventTarget();

/** @type {WeakMap<ImageData, WebGLTexture>} */
let uploaded = new WeakMap();

surface.addEventListener("webglcontextlost", (event) => {
  event.preventDefault(); // so that it may be restored
  contextChanges.dispatchEvent(new Event("change"));
});
surface.addEventListener("webglcontextrestored", () => {
  uploaded = new WeakMap();
  contextChanges.dispatchEvent(new Event("change"));
});

/** @param {Resource} resource */
const keyOf = ({ kind, set, binding }) => (kind === "pushConstants" ? "push" : `${set}.${binding}`);

/** @typedef {{ draw(to: CanvasRenderingContext2D, buffers: Map<string, ArrayBuffer>, width: number, height: number): void, release(): void }} Linked */

/**
 * @param {Program} translation
 * @returns {Linked | string} or why WebGL cannot draw it
 */
export function link({ vertex, fragment, resources, obstacle }) {
  if (obstacle) return obstacle;
  if (!gl || gl.isContextLost()) return "WebGL 2 is not available";
  const program = gl.createProgram();
  for (const [type, text] of /** @type {const} */ ([
    [gl.VERTEX_SHADER, vertex],
    [gl.FRAGMENT_SHADER, fragment],
  ])) {
    const shader = /** @type {WebGLShader} */ (gl.createShader(type));
    gl.shaderSource(shader, text);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    gl.deleteShader(shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) return `WebGL refused it: ${gl.getProgramInfoLog(program)}`;
  const bound = (resources ?? []).map((resource) => ({ ...resource, key: keyOf(resource), buffer: gl.createBuffer() }));
  return {
    draw(to, buffers, width, height) {
      if (surface.width !== width || surface.height !== height) Object.assign(surface, { width, height });
      gl.useProgram(program);
      for (const [unit, { name, key, buffer }] of bound.entries()) {
        const bytes = buffers.get(key);
        if (bytes) bindBlock(gl, program, name, unit, buffer, bytes);
        else bindTexture(gl, program, name, unit, key);
      }
      gl.viewport(0, 0, width, height);
      gl.clear(gl.COLOR_BUFFER_BIT);
      gl.drawArrays(gl.TRIANGLES, 0, 3);
      to.setTransform(1, 0, 0, -1, 0, to.canvas.height);
      to.drawImage(surface, 0, 0, to.canvas.width, to.canvas.height);
      to.resetTransform();
    },
    release() {
      gl.deleteProgram(program);
      for (const { buffer } of bound) gl.deleteBuffer(buffer);
    },
  };
}

/**
 * @param {WebGL2RenderingContext} gl
 * @param {WebGLProgram} program
 * @param {string} name
 * @param {number} unit
 * @param {WebGLBuffer} buffer
 * @param {ArrayBuffer} bytes
 */
function bindBlock(gl, program, name, unit, buffer, bytes) {
  const block = gl.getUniformBlockIndex(program, name);
  if (block === gl.INVALID_INDEX) return;
  gl.uniformBlockBinding(program, block, unit);
  gl.bindBufferBase(gl.UNIFORM_BUFFER, unit, buffer);
  gl.bufferData(gl.UNIFORM_BUFFER, bytes, gl.DYNAMIC_DRAW);
}

/**
 * Samples as the interpreter does by default: one level, filtered linearly, and repeated.
 * @param {WebGL2RenderingContext} gl
 * @param {WebGLProgram} program
 * @param {string} name
 * @param {number} unit
 * @param {string} key
 */
function bindTexture(gl, program, name, unit, key) {
  const texture = textures.get(key);
  if (!texture) return;
  const { image, flipY } = texture;
  const known = uploaded.get(image);
  const handle = known ?? gl.createTexture();
  gl.activeTexture(gl.TEXTURE0 + unit);
  gl.bindTexture(gl.TEXTURE_2D, handle);
  gl.uniform1i(gl.getUniformLocation(program, name), unit);
  if (known) return;
  uploaded.set(image, handle);
  gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, flipY);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, image.width, image.height, 0, gl.RGBA, gl.UNSIGNED_BYTE, image.data);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
}
