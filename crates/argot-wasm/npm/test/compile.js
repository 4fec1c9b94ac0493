import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { CompileError, Compiler } from "argotc";

const compiler = await Compiler.load();

/** @param {string} body */
const kernel = (body) => `RWStructuredBuffer<float> data;
[shader("compute")] [numthreads(64, 1, 1)] void scale(uint3 id : SV_DispatchThreadID) { ${body} }`;

/** @param {Promise<unknown>} compilation */
async function firstError(compilation) {
  const error = await compilation.catch((error) => error);
  assert(error instanceof CompileError, `${error} is not a CompileError`);
  return error.diagnostics[0];
}

test("WGSL comes with its reflection", async () => {
  const { code, reflection, warnings } = await compiler.compile(kernel("data[id.x] *= K;"), { defines: { K: 2.5 } });
  assert.match(code, /@group\(0\) @binding\(0\) var<storage, read_write> data: array<f32>;/);
  assert.match(code, /fn scale\(.*2\.5/s);
  assert.deepEqual(reflection.parameters[0].binding, { kind: "descriptorTableSlot", index: 0 });
  assert.deepEqual(reflection.entryPoints[0].threadGroupSize, [64, 1, 1]);
  assert.deepEqual(warnings, []);
});

test("imports and includes come from the files given, and from nowhere else", async () => {
  const source = `import maths.twice;\n#include "one.h"\n${kernel("data[id.x] = twice(data[ONE]);")}`;
  const files = { "lib/maths/twice.slang": "float twice(float x) { return x + x; }", "app/one.h": "#define ONE 1" };
  const { code } = await compiler.compile(source, { path: "app/main.slang", files, flags: ["-I", "lib"] });
  assert.match(code, /fn twice\(/);
  assert.match((await firstError(compiler.compile(source))).message, /twice|one\.h/);
});

test("entry points and the target can be chosen", async () => {
  const source = `${kernel("")} [shader("fragment")] float4 paint() : SV_Target { return 1; }`;
  const { code } = await compiler.compile(source, { target: "metal", entryPoints: ["paint"] });
  assert.match(code, /metal_stdlib.*paint\(/s);
  assert.doesNotMatch(code, /scale/);
});

test("errors and warnings say where they are", async () => {
  const error = await firstError(compiler.compile(`/* é \ud83d */ static int x = missing;\n${kernel("")}`));
  assert.deepEqual(error.location, { path: "shader.slang", line: 1, column: 26 });
  assert.match(error.text, /missing/);
  const { warnings } = await compiler.compile(`#warning careful\n${kernel("")}`);
  assert.deepEqual([warnings[0].severity, warnings[0].location?.line], ["warning", 1]);
  assert.match((await firstError(compiler.compile(kernel(""), { flags: ["-nonsense"] }))).message, /-nonsense/);
});

test("nesting past the engine's stack is an error, and later compilations are unharmed", async () => {
  const link = (/** @type {number} */ i) => `static const int c${i} = ${"-(".repeat(100)}c${i + 1}${")".repeat(100)};`;
  const chain = Array.from({ length: 400 }, (_, i) => link(i)).join("\n");
  const deep = compiler.compile(`${kernel("data[0] = c0;")}\n${chain}\nstatic const int c400 = 1;`);
  const plain = compiler.compile(kernel("data[0] = 1;"));
  assert.match((await firstError(deep)).message, /nests too deeply/);
  assert.deepEqual(await plain, await compiler.compile(kernel("data[0] = 1;")));
});

test("the module can be given as bytes", async () => {
  const own = await Compiler.load(await readFile(new URL("../dist/argot.wasm", import.meta.url)));
  assert.deepEqual(await own.compile(kernel("data[0] = 1;")), await compiler.compile(kernel("data[0] = 1;")));
});
