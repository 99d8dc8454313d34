// usage: node tint.mjs WEBGPU_INDEX_JS RUNS < SOURCES_JSON
// Prints, as JSON, the least nanoseconds that Dawn's createShaderModule takes for each source, or 0 if it refuses that.
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';

const [library, runs] = process.argv.slice(2);
const { create } = await import(pathToFileURL(library).href);
globalThis.gpu = create(['backend=null']); // a global, or the collector frees it while it is in use
const adapter = await globalThis.gpu.requestAdapter();
const device = await adapter.requestDevice({ requiredFeatures: ['shader-f16', 'subgroups', 'clip-distances', 'dual-source-blending'] });

/** @type {string[]} */
const sources = JSON.parse(readFileSync(0, 'utf8'));
/** @type {number[]} */
const best = sources.map(() => Infinity);
for (let run = 0; run < Number(runs); run++) {
  for (const [i, source] of sources.entries()) {
    const code = `${source}\n// ${run} ${i}`; // Dawn would find a text that it has seen in its cache
    device.pushErrorScope('validation');
    const start = process.hrtime.bigint();
    device.createShaderModule({ code });
    const elapsed = Number(process.hrtime.bigint() - start);
    best[i] = (await device.popErrorScope()) ? 0 : Math.min(best[i], elapsed);
  }
}
process.stdout.write(`\n${JSON.stringify(best)}`, () => process.exit(0));
