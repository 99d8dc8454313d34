/**
 * @param {HTMLCanvasElement} canvas
 * @param {import("./main.js").Stages} stages
 * @returns {Promise<import("./main.js").Draw>}
 */
export async function prepareWebGPU(canvas, { vert, frag }) {
  const device = await (await navigator.gpu?.requestAdapter())?.requestDevice();
  const context = /** @type {GPUCanvasContext | null} */ (canvas.getContext("webgpu"));
  if (!device || !context) throw new Error("this browser does not have it");
  const format = navigator.gpu.getPreferredCanvasFormat();
  context.configure({ device, format });
  const pipeline = await device.createRenderPipelineAsync({
    layout: "auto",
    vertex: { module: device.createShaderModule({ code: vert.Text }) },
    fragment: { module: device.createShaderModule({ code: frag.Text }), targets: [{ format }] },
  });

  const { group, index } = frag.Map.resources[0].slot ?? { group: 0, index: 0 };
  const buffer = device.createBuffer({ size: 16, usage: GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST });
  const entries = [{ binding: index, resource: { buffer } }];
  const bindings = device.createBindGroup({ layout: pipeline.getBindGroupLayout(group), entries });

  return (seconds) => {
    device.queue.writeBuffer(buffer, 0, new Float32Array([seconds]));
    const encoder = device.createCommandEncoder();
    const view = context.getCurrentTexture().createView();
    const pass = encoder.beginRenderPass({ colorAttachments: [{ view, loadOp: "clear", storeOp: "store" }] });
    pass.setPipeline(pipeline);
    pass.setBindGroup(group, bindings);
    pass.draw(3);
    pass.end();
    device.queue.submit([encoder.finish()]);
  };
}
