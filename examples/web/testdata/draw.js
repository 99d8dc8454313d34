// Prints, as JSON, the pixels that each API draws at a given time.
import { launch } from "../../../internal/dev/testenv/browser.js";

const [address, seconds, size] = process.argv.slice(2);
const browser = await launch();
const page = await browser.newPage();
await page.route("**/main.js", (route) => route.fulfill({ contentType: "text/javascript", body: "" }));
await page.goto(address);
const pictures = await page.evaluate(
  async ([seconds, size]) => {
    const shaders = await (await fetch("shaders.json")).json();
    const { prepareWebGL } = await import("./webgl.js");
    const { prepareWebGPU } = await import("./webgpu.js");
    const pixels = async (id, prepare, stages) => {
      const canvas = Object.assign(document.getElementById(id), { width: size, height: size });
      (await prepare(canvas, stages))(seconds);
      const copy = new OffscreenCanvas(size, size).getContext("2d");
      copy.drawImage(canvas, 0, 0);
      return [...copy.getImageData(0, 0, size, size).data];
    };
    return {
      webgl: await pixels("webgl", prepareWebGL, shaders.essl300),
      webgpu: await pixels("webgpu", prepareWebGPU, shaders.wgsl),
    };
  },
  [Number(seconds), Number(size)],
);
await browser.close();
console.log(JSON.stringify(pictures));
