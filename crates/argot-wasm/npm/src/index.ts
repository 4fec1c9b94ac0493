import type { Reflection } from "./reflection.js";

export type * from "./reflection.js";

export interface Options {
  /** What the source is called in diagnostics, and what its includes are relative to. `shader.slang` by default. */
  path?: string;
  /** The text of each file that may be imported or included, by its path. No other is read. */
  files?: Record<string, string>;
  /** `wgsl` by default. */
  target?: "wgsl" | "metal" | "glsl" | "hlsl";
  /** By default, every function with a `[shader]` attribute. */
  entryPoints?: string[];
  defines?: Record<string, string | number>;
  /** Any flags of `argotc` that say how to compile, one word an item. */
  flags?: string[];
}

export interface Output {
  code: string;
  reflection: Reflection;
  warnings: Diagnostic[];
}

/** Lines and columns count from 1, and columns are in code points. */
export interface Location {
  path: string;
  line: number;
  column: number;
}

export interface Diagnostic {
  severity: "error" | "warning";
  /** For a warning, the number that `-Wno-N` takes. */
  code: number | null;
  message: string;
  location: Location | null;
  notes: { message: string; location: Location | null }[];
  /** As the command line shows it, with excerpts of the source. */
  text: string;
}

/** Why there is no output. */
export class CompileError extends Error {
  override name = "CompileError";

  constructor(readonly diagnostics: Diagnostic[]) {
    super(diagnostics.map((diagnostic) => diagnostic.text.trimEnd()).join("\n\n"));
  }
}

/** The functions of `../src/lib.rs`. */
interface Exports {
  memory: WebAssembly.Memory;
  resize_buffer(length: number): void;
  buffer_start(): number;
  buffer_length(): number;
  compile(): void;
}

interface Reply {
  code?: string;
  reflection?: string;
  diagnostics: Diagnostic[];
}

export class Compiler {
  readonly #module: WebAssembly.Module;
  /** A trap leaves an instance in no known state, so only one that has replied is kept. */
  #idle: Exports | undefined;

  private constructor(module: WebAssembly.Module) {
    this.#module = module;
  }

  /** Loads `argot.wasm`: from beside this script, unless it is given. */
  static async load(wasm?: BufferSource | WebAssembly.Module): Promise<Compiler> {
    const given = wasm ?? (await download(new URL("./argot.wasm", import.meta.url)));
    return new Compiler(given instanceof WebAssembly.Module ? given : await WebAssembly.compile(given));
  }

  /** Works on the calling thread. It rejects with a {@link CompileError} if the source is at fault. */
  async compile(source: string, options: Options = {}): Promise<Output> {
    const { path = "shader.slang", target = "wgsl", entryPoints = [], defines = {} } = options;
    if (!["wgsl", "metal", "glsl", "hlsl"].includes(target)) {
      throw new TypeError(`the target must be wgsl, metal, glsl or hlsl, not ${target}`);
    }
    const flags = [
      ...Object.entries(defines).map(([name, value]) => `-D${name}=${value}`),
      ...entryPoints.flatMap((name) => ["-entry", name]),
      ...(options.flags ?? []),
    ];
    const files = { ...options.files, [path]: source };
    const request = JSON.stringify({ path, files, target, flags }, withoutLoneSurrogates);

    const instance = this.#idle ?? ((await WebAssembly.instantiate(this.#module)).exports as unknown as Exports);
    this.#idle = undefined;
    const { code, reflection, diagnostics } = exchange(instance, request);
    this.#idle = instance;
    if (code === undefined || reflection === undefined) {
      throw new CompileError(diagnostics);
    }
    return { code, reflection: JSON.parse(reflection), warnings: diagnostics };
  }
}

async function download(url: URL): Promise<BufferSource> {
  if (url.protocol === "file:" && globalThis.process?.versions?.node) {
    // In a variable, the name is hidden from bundlers.
    const name = "node:fs/promises";
    return (await import(/* webpackIgnore: true */ /* @vite-ignore */ name)).readFile(url);
  }
  const response = await fetch(url);
  if (!response.ok) {
    throw new Error(`cannot load ${url}: status ${response.status}`);
  }
  return response.arrayBuffer();
}

/** Half of a character, as an editor may hold for a moment, is not Unicode. */
function withoutLoneSurrogates(_key: string, value: unknown): unknown {
  return typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value;
}

function exchange(instance: Exports, request: string): Reply {
  // A view is made afresh each time, since memory that grows moves.
  const buffer = () => new Uint8Array(instance.memory.buffer, instance.buffer_start() >>> 0, instance.buffer_length());
  const bytes = new TextEncoder().encode(request);
  instance.resize_buffer(bytes.length);
  buffer().set(bytes);
  try {
    instance.compile();
  } catch (trap) {
    const message = explain(trap, () => new TextDecoder().decode(buffer()));
    const text = `error: ${message}`;
    throw new CompileError([{ severity: "error", code: null, message, location: null, notes: [], text }]);
  }
  return JSON.parse(new TextDecoder().decode(buffer()));
}

/** Engines name the end of their stack in different ways, but an abort is always "unreachable". */
function explain(trap: unknown, panic: () => string): string {
  if (!(trap instanceof WebAssembly.RuntimeError && /unreachable/i.test(trap.message))) {
    return "the shader nests too deeply for this JavaScript engine's stack; split its deepest expression or block";
  }
  const message = panic();
  return message ? `internal error: ${message}; please report this, with the shader` : "the compiler ran out of memory";
}
