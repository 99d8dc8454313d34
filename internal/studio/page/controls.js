// The settings of uniforms, specialization constants and textures. They are kept by name, so they outlive a recompilation.

import { complain, find, hint, make } from "./dom.js";
import { ask, toBase64, toImage } from "./server.js";

/** @import { Control, Shader } from "./server.js" */
/** @typedef {{ time: number, delta: number, frame: number, width: number, height: number, mouse: number[] }} Moment */

/** @type {Map<string, number[]>} */
const settings = new Map();

/** @type {Map<string, { image: ImageData, flipY: boolean }>} by key */
export const textures = new Map();

/** @type {Shader} */
let shader = { buffers: {}, controls: [], textures: [] };

/** @param {Control} control */
const idOf = (control) => `${control.name} ${control.kind} ${control.initial}`;

/** @param {Control} control */
const valuesOf = (control) => settings.get(idOf(control)) ?? control.initial;

/** @type {Record<string, (moment: Moment, control: Control) => number[]>} */
const roles = {
  time: ({ time }) => [time],
  channeltime: ({ time }) => [time],
  timedelta: ({ delta }) => [delta],
  frame: ({ frame }) => [frame],
  framerate: () => [60],
  samplerate: () => [44100],
  resolution: ({ width, height }) => [width, height, 1],
  mouse: ({ mouse }) => mouse,
  date() {
    const now = new Date();
    return [now.getFullYear(), now.getMonth(), now.getDate(), (Date.now() - new Date(now).setHours(0, 0, 0, 0)) / 1000];
  },
  channelresolution(_, { name }) {
    const channel = shader.textures.find((texture) => texture.name === `iChannel${name.at(-2)}`);
    const image = textures.get(channel?.key ?? "")?.image;
    return [image?.width ?? 0, image?.height ?? 0, 1];
  },
};

/** Whether the picture changes by itself. */
export const isAnimated = () => shader.controls.some(({ role }) => /time|frame|date/.test(role ?? ""));

/**
 * @param {Moment} moment
 * @returns {Map<string, ArrayBuffer>} by key
 */
export function fillBuffers(moment) {
  const buffers = new Map(Object.entries(shader.buffers).map(([key, size]) => [key, new ArrayBuffer(size)]));
  for (const control of shader.controls) {
    const buffer = buffers.get(control.buffer ?? "");
    if (!buffer) continue;
    const view = new DataView(buffer);
    const values = control.role ? roles[control.role](moment, control) : valuesOf(control);
    const write = control.kind === "float" || control.kind === "color" ? view.setFloat32 : view.setInt32;
    for (const [i, offset] of (control.offsets ?? []).entries()) write.call(view, offset, values[i] ?? 0, true);
  }
  return buffers;
}

/** @returns {Record<string, string>} by id */
export function specs() {
  const constants = shader.controls.filter((control) => control.specId !== undefined);
  /** @param {Control} control */
  const spell = (control) => String(control.kind === "bool" ? valuesOf(control)[0] !== 0 : valuesOf(control)[0]);
  return Object.fromEntries(constants.map((control) => [control.specId, spell(control)]));
}

/**
 * @param {Shader} next
 * @param {(respecialized: boolean) => void} changed
 */
export async function showControls(next, changed) {
  const isSame = JSON.stringify(next) === JSON.stringify(shader);
  const panel = find("controls", HTMLElement);
  if (isSame && panel.childElementCount > 0) return;
  shader = next;
  const groups = {
    Uniforms: next.controls
      .filter((control) => control.buffer && !control.role)
      .map((control) => row(control, changed)),
    "Specialization constants": next.controls
      .filter((control) => !control.buffer)
      .map((control) => row(control, changed)),
    Textures: await Promise.all(next.textures.map((texture) => textureRow(texture, changed))),
  };
  const shown = Object.entries(groups).flatMap(([title, rows]) =>
    rows.length ? [make("h2", {}, title), ...rows] : [],
  );
  panel.replaceChildren(...(shown.length ? shown : [hint("Declare a uniform, and its control appears here.")]));
}

/**
 * @param {Control} control
 * @param {(respecialized: boolean) => void} changed
 */
function row(control, changed) {
  const values = [...valuesOf(control)];
  /** @type {(i: number, ...numbers: number[]) => void} */
  const set = (i, ...numbers) => {
    values.splice(i, numbers.length, ...numbers);
    settings.set(idOf(control), values);
    changed(!control.buffer);
  };
  const sliders = values.map((value, i) => slider(control, value, i, (number) => set(i, number)));
  /** @type {HTMLElement[]} */
  let inputs = sliders;
  if (control.kind === "bool") {
    const box = make("input", { type: "checkbox", ariaLabel: control.name, checked: values[0] !== 0 });
    box.oninput = () => set(0, Number(box.checked));
    inputs = [box];
  } else if (control.kind === "color") {
    const bytes = Uint8ClampedArray.from(values.slice(0, 3), (value) => 255 * value);
    const picker = make("input", {
      type: "color",
      ariaLabel: control.name,
      value: `#${new Uint8Array(bytes).toHex()}`,
    });
    picker.oninput = () => set(0, ...Array.from(Uint8Array.fromHex(picker.value.slice(1)), (byte) => byte / 255));
    inputs = [picker, ...sliders.slice(3)];
  }
  return make(
    "div",
    { className: "control" },
    make("span", { title: control.name }, control.name),
    make("div", {}, ...inputs),
  );
}

/**
 * @param {Control} control
 * @param {number} value
 * @param {number} i
 * @param {(value: number) => void} set
 */
function slider({ name, kind, initial }, value, i, set) {
  const isWhole = kind === "int" || kind === "uint";
  const reach = Math.max(isWhole ? 10 : 1, 2 * Math.abs(initial[i]));
  const ariaLabel = initial.length > 1 ? `${name} ${i}` : name;
  const shared = { step: isWhole ? "1" : "any", value: String(value) };
  const range = make("input", {
    type: "range",
    min: String(initial[i] < 0 ? -reach : 0),
    max: String(reach),
    ariaLabel: `${ariaLabel} slider`,
    ...shared,
  });
  const field = make("input", { type: "number", ariaLabel, ...shared });
  range.oninput = () => {
    field.valueAsNumber = Number(range.valueAsNumber.toPrecision(4));
    set(field.valueAsNumber);
  };
  field.oninput = () => {
    if (!field.value || !field.validity.valid) return;
    range.value = field.value;
    set(field.valueAsNumber);
  };
  return make("div", { className: "bar" }, range, field);
}

/**
 * @param {{ name: string, key: string }} texture
 * @param {(respecialized: boolean) => void} changed
 */
async function textureRow({ name, key }, changed) {
  const thumbnail = make("canvas");
  /** @param {File} [file] */
  const load = async (file) => {
    const pixels = await ask("texture", { key, file: file && toBase64(await file.arrayBuffer()) });
    const image = toImage(pixels);
    textures.set(key, { image, flipY: pixels.flipY });
    Object.assign(thumbnail, { width: image.width, height: image.height }).getContext("2d")?.putImageData(image, 0, 0);
    changed(false);
  };
  await load();
  const chooser = make("input", { type: "file", accept: "image/png,image/jpeg,image/gif", ariaLabel: name });
  const prompt = make("span", { className: "hint" }, "Drop a picture, or click");
  const label = make("label", { className: "control texture" }, make("span", {}, name), thumbnail, prompt, chooser);
  chooser.onchange = () => load(chooser.files?.[0]).catch(complain);
  label.ondragover = (event) => event.preventDefault();
  label.ondrop = (event) => {
    event.preventDefault();
    load(event.dataTransfer?.files[0]).catch(complain);
  };
  return label;
}
