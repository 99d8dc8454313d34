/**
 * @param {HTMLCanvasElement} canvas
 * @param {import("./main.js").Stages} stages
 * @returns {import("./main.js").Draw}
 */
export function prepareWebGL(canvas, { vert, frag }) {
  const gl = canvas.getContext("webgl2", { antialias: false });
  if (!gl) throw new Error("this browser does not have it");
  const program = gl.createProgram();
  for (const [type, text] of /** @type {const} */ ([
    [gl.VERTEX_SHADER, vert.Text],
    [gl.FRAGMENT_SHADER, frag.Text],
  ])) {
    const shader = /** @type {WebGLShader} */ (gl.createShader(type));
    gl.shaderSource(shader, text);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(`${gl.getProgramInfoLog(program)}`);
  gl.useProgram(program);

  // ESSL 3.00 cannot state a binding, so the host finds the block by the name in the map.
  gl.uniformBlockBinding(program, gl.getUniformBlockIndex(program, frag.Map.resources[0].name), 0);
  gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, gl.createBuffer());

  return (seconds) => {
    gl.bufferData(gl.UNIFORM_BUFFER, new Float32Array([seconds, 0, 0, 0]), gl.DYNAMIC_DRAW);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  };
}
