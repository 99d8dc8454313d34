// What the server says, and how to ask it. The Go types of the same names are the reference.

/**
 * @typedef {{ name: string, text: string }} Source
 * @typedef {{ file: string, line: number, severity: string, text: string }} Message
 * @typedef {{ name: string, kind: string, role?: string, initial: number[], buffer?: string, offsets?: number[], specId?: number }} Control
 * @typedef {{ buffers: Record<string, number>, controls: Control[], textures: { name: string, key: string }[] }} Shader
 * @typedef {{ version: number, path: string, sources: Source[] | null, messages: Message[] | null, shader: Shader | null, stale: boolean, edits: number, targets: string[] }} State
 * @typedef {{ node?: number, name?: string, file?: string, line?: number }} Probe
 * @typedef {{ name: string, kind: string, set: number, binding: number }} Resource
 * @typedef {{ vertex: string, fragment: string, resources: Resource[] | null, obstacle?: string }} Program
 * @typedef {{ width: number, height: number, data: string, flipY: boolean }} Pixels
 * @typedef {{ File: string, Line: number, Function: string, Depth: number, Name: string, Value: string, NaN: boolean }} Step
 * @typedef {{ steps: Step[] | null, failure?: string, notice?: string }} Trace
 * @typedef {{ text: string, file?: string, line?: number }} OutputLine
 * @typedef {{ type: string, source?: number, text?: string, editable?: boolean }} Input
 * @typedef {{ id: number, title: string, name?: string, type?: string, inputs: Input[], line?: number }} Node
 * @typedef {Partial<Node> & { frames?: { title: string, items: Item[] }[] }} Item
 * @typedef {{ functions: { id: number, name: string }[], function: number, items: Item[] | null, operators: string[] }} View
 * @typedef {{ program: Program, draw: Pixels, texture: Pixels, trace: Trace, output: OutputLine[], export: string, graph: View, edit: number, undo: object }} Replies
 */

/**
 * Throws the server's reason if it refuses.
 * @template {keyof Replies} Name
 * @param {Name} name
 * @param {object} request
 * @returns {Promise<Replies[Name]>}
 */
export async function ask(name, request) {
  const response = await fetch(name, { method: "POST", body: JSON.stringify(request) });
  if (!response.ok) throw new Error((await response.text()).trim());
  return response.json();
}

/**
 * @param {(state: State) => void} changed
 * @param {() => void} lost
 */
export function listen(changed, lost) {
  const events = new EventSource("events");
  events.onmessage = (event) => changed(JSON.parse(event.data));
  events.onerror = lost;
}

/**
 * Makes a function whose result is undefined if it has been called again meanwhile, so that a slow reply cannot replace a newer one.
 * @template {unknown[]} Args, Result
 * @param {(...args: Args) => Promise<Result>} request
 * @returns {(...args: Args) => Promise<Result | undefined>}
 */
export function latestOnly(request) {
  let calls = 0;
  return async (...args) => {
    const call = ++calls;
    const result = await request(...args);
    return call === calls ? result : undefined;
  };
}

/** @param {ArrayBuffer} buffer */
export const toBase64 = (buffer) => new Uint8Array(buffer).toBase64();

/** @param {Pixels} pixels */
export const toImage = ({ data, width, height }) =>
  new ImageData(new Uint8ClampedArray(Uint8Array.fromBase64(data).buffer), width, height);
