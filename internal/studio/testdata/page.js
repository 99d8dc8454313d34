// usage: node page.js FOLDER URL EXAMPLE_URL...
// The first URL shows a.frag in FOLDER, a copy of page.frag. The tests build on one another.
import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";
import { launch } from "../../dev/testenv/browser.js";

const [folder, url, ...examples] = process.argv.slice(2);
const browser = await launch();
const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
const faults = [];
page.on("pageerror", (error) => faults.push(error));
after(() => browser.close());

const original = fs.readFileSync(`${folder}/a.frag`, "utf8");
const field = (label) => page.getByLabel(label, { exact: true });
const press = (name) => page.getByRole("button", { name, exact: true }).first().click();
const line = (number) => page.locator("#source .line").nth(number - 1);
const see = (text, within = page) => within.getByText(text).filter({ visible: true }).first().waitFor();

/** Waits for the top left pixel. A channel that is null may be anything. */
const pixelIs = (want, id = "picture") =>
  page.waitForFunction(
    ([want, id]) => {
      const got = document.getElementById(id).getContext("2d").getImageData(0, 0, 1, 1).data;
      return want.every((channel, i) => channel === null || Math.abs(channel - got[i]) <= 1);
    },
    [want, id],
  );

async function open(address, width, height) {
  await page.goto(address);
  await field("Width").fill(String(width));
  await field("Height").fill(String(height));
  await field("Time in seconds").fill("0.5");
  await see("Up to date");
}

async function saved(button) {
  const download = page.waitForEvent("download");
  await press(button);
  return fs.readFileSync(await (await download).path());
}

test("the examples look as the interpreter draws them", async () => {
  for (const example of examples) {
    await open(example, 64, 36);
    await see("Drawn by WebGL 2");
    const { off, colours } = await page.evaluate(async () => {
      const [{ frameAt }, { moment, picture }, { ask, toImage }] = await Promise.all(
        ["painter", "picture", "server"].map((name) => import(`./${name}.js`)),
      );
      picture.isDue = true;
      picture.paint(moment);
      const drawn = document.getElementById("picture").getContext("2d").getImageData(0, 0, 64, 36).data;
      const want = toImage(await ask("draw", frameAt(moment))).data;
      const off = want.filter((channel, i) => i % 4 < 3 && Math.abs(channel - drawn[i]) > 3).length;
      return { off: off / want.length, colours: new Set(want).size };
    });
    assert.ok(off < 0.01 && colours > 20, `example ${examples.indexOf(example)}: ${off} differ, of ${colours} values`);
  }
});

test("controls come from reflection", async () => {
  await open(url, 64, 64);
  await pixelIs([102, 128]);
  await field("gain").fill("0.5");
  await pixelIs([51, 128]);
  await field("inverted").check();
  await pixelIs([204, 128]);
  await field("inverted").uncheck();
  await field("TURNS").fill("4");
  await pixelIs([102, 128]);
  await field("tint").fill("#ff80ff");
  await pixelIs([102, 64]);
  const png = await saved("Save PNG");
  assert.equal(png.readUInt32BE(16), 64);
  await page.evaluate(async () => {
    const canvas = new OffscreenCanvas(2, 2);
    Object.assign(canvas.getContext("2d"), { fillStyle: "#000020" }).fillRect(0, 0, 2, 2);
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([await canvas.convertToBlob()], "a.png"));
    document.querySelector(".texture").dispatchEvent(new DragEvent("drop", { dataTransfer }));
  });
  await pixelIs([102, 64, 32]);
});

test("a save redraws, and keeps time and settings", async () => {
  fs.writeFileSync(`${folder}/shade.glsl`, "const float SHADE = 0.125;\n");
  await pixelIs([51, 64, 32]);
});

test("an error is shown at its line, over the last good picture", async () => {
  fs.writeFileSync(`${folder}/a.frag`, original.replace("sum += SHADE", "sum += SHAPE"));
  await see("last good picture");
  assert.match(await line(16).evaluate((element) => element.nextElementSibling.textContent), /SHAPE/);
  await pixelIs([51, 64, 32]);
  fs.rmSync(`${folder}/a.frag`);
  await see("no source to show");
  fs.writeFileSync(`${folder}/a.frag`, original);
  await see("Up to date");
  await see("<img src=x", line(20));
  assert.equal(await page.locator("#source img").count(), 0);
});

test("the interpreter draws what WebGL cannot", async () => {
  fs.writeFileSync(`${folder}/a.frag`, original.replace("x + x", "float(double(x) * 4.0lf)"));
  await see("Drawn by the interpreter");
  await pixelIs([102, 64, 32]);
  fs.writeFileSync(`${folder}/a.frag`, original);
  await see("Drawn by WebGL 2");
});

test("a lost context is made again", async () => {
  await page.evaluate(async () => {
    const getContext = OffscreenCanvas.prototype.getContext;
    const drawArrays = WebGL2RenderingContext.prototype.drawArrays;
    WebGL2RenderingContext.prototype.drawArrays = function () {
      WebGL2RenderingContext.prototype.drawArrays = drawArrays;
      globalThis.loser = getContext.call(this.canvas, "webgl2").getExtension("WEBGL_lose_context");
      globalThis.loser.loseContext();
    };
    (await import("./picture.js")).repaint();
  });
  await see("Drawn by the interpreter");
  await page.evaluate(() => globalThis.loser.restoreContext());
  await see("Drawn by WebGL 2");
  await pixelIs([51, 64, 32]);
});

test("a pixel tells what each line computed", async () => {
  await page.locator("#picture").click({ position: { x: 3, y: 5 } });
  await see("red = 0.2", line(18));
  await see("sum = 0.5", line(16));
  assert.match(await line(20).getAttribute("class"), /idle/);
  await field("Previous turn of line 16").click();
  await see("sum = 0.375", line(16));
  await field("Next turn of line 16").click();
  for (let steps = 0; !(await line(10).getAttribute("class")).includes("current"); steps++) {
    assert.ok(steps < 8, "stepping does not enter the call");
    await press("Into");
  }
  await line(16).getByText("sum = 0.5").click();
  await pixelIs([128, 128, 128]);
  await press("Show the colour");
  await pixelIs([51, 64, 32]);
});

test("a NaN is marked where it arises", async () => {
  const { x, y } = await page.locator("#picture").boundingBox();
  await page.mouse.move(x + 10, y + 10);
  await page.mouse.down();
  await page.mouse.move(x + 30, y + 30);
  await page.mouse.up();
  await see("NaN arises here", line(25));
  await open(url, 64, 64);
});

test("output stands beside the source, with matching lines lit", async () => {
  for (const [target, optimize, want] of [
    ["spirv", false, /OpFAdd/],
    ["wgsl", false, /sum \+= |sum = /],
    ["msl", true, /\+/],
  ]) {
    await field("-O").setChecked(optimize);
    await field("Output language").selectOption(target);
    await see({ spirv: "OpCapability", wgsl: "@fragment", msl: "main0" }[target], page.locator("#output"));
    await line(15).hover();
    await line(16).hover();
    assert.match((await page.locator("#output .lit").allTextContents()).join(), want);
  }
  await field("-O").uncheck();
  await field("Output language").selectOption("");
});

test("the graph is edited, undone and saved", async () => {
  const node = (name) => page.getByRole("button", { name, exact: true }).and(page.locator(".node")).first();
  await press("Graph");
  await see("loop", page.locator("#board"));
  await node("red = multiply").click();
  await pixelIs([51, 51, 51], "preview");
  await field("Input 2 constant").fill("3");
  await field("Input 2 constant").press("Enter");
  await pixelIs([153]);
  await press("Undo");
  await pixelIs([51]);

  await node("twice()").click();
  await field("Search for a node to add").fill("sqrt");
  await field("Search for a node to add").press("Enter");
  await see("with 1 graph edit");
  await node("sqrt").locator(".out").dragTo(node("red = multiply").locator("[data-input]").first());
  await pixelIs([180]);
  await node("less than").locator(".out").dragTo(node("less than").locator("[data-input]").first());
  await see("that input takes int, but the value is bool");
  await node("sqrt").click();
  await page.keyboard.press("Delete");
  await pixelIs([128]);

  assert.equal(await page.evaluate(() => dispatchEvent(new Event("beforeunload", { cancelable: true }))), false);
  fs.writeFileSync(`${folder}/shade.glsl`, "const float SHADE = 0.25;\n");
  await see("The source has changed");
  await pixelIs([128]);
  assert.equal((await saved("Save as file")).readUInt32LE(0), 0x07230203);
  assert.equal(fs.readFileSync(`${folder}/a.frag`, "utf8"), original);
  await press("Discard edits");
  await pixelIs([102]);
});

test("the page says when the server is gone, and has had no fault", async () => {
  await page.route("**/events", (route) => route.abort());
  await page.reload();
  await see("The server has stopped");
  assert.deepEqual(faults, []);
});
