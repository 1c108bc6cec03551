// What the generated module stands on: the WebAssembly instance and its handles.

import "./wasm_exec.js";
import { type Json, request, result } from "./values.js";

export * from "./values.js";

declare class Go {
  argv: string[];
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

/** The WebAssembly module, or where to find it. */
export type WasmSource = URL | string | BufferSource | WebAssembly.Module;

interface Exports {
  call(name: string, args: string): string;
  release(handle: number): void;
}

async function compile(source: WasmSource): Promise<WebAssembly.Module> {
  if (source instanceof WebAssembly.Module) return source;
  if (source instanceof URL && source.protocol === "file:") {
    const fs = "node:fs/promises"; // a variable, so that bundlers for browsers leave it alone
    return WebAssembly.compile(await (await import(/* webpackIgnore: true */ /* @vite-ignore */ fs)).readFile(source));
  }
  if (source instanceof URL || typeof source === "string") {
    const response = await fetch(source);
    if (!response.ok) throw new Error(`${source}: ${response.status} ${response.statusText}`);
    return WebAssembly.compile(await response.arrayBuffer());
  }
  return WebAssembly.compile(source);
}

/** Starts an instance of the module, and returns its two functions. */
export async function instantiate(source: WasmSource): Promise<Exports> {
  const go = new Go();
  const instance = await WebAssembly.instantiate(await compile(source), go.importObject);
  return new Promise((resolve, reject) => {
    const ready = "redmarsReady";
    Reflect.set(globalThis, ready, (call: Exports["call"], release: Exports["release"]) => {
      Reflect.deleteProperty(globalThis, ready);
      resolve({ call, release });
    });
    go.argv = ["redmars", ready];
    go.run(instance).then(() => reject(new Error("the WebAssembly module ended")), reject);
  });
}

/** One instance of the WebAssembly module. */
export class Library {
  #exports?: Exports;
  #loading?: Promise<Exports>;
  readonly collector = new FinalizationRegistry<number>((handle) => this.release(handle));

  async load(source: WasmSource): Promise<void> {
    this.#loading ??= instantiate(source);
    try {
      this.#exports = await this.#loading;
    } catch (error) {
      this.#loading = undefined;
      throw error;
    }
  }

  call(name: string, args: object): Json {
    if (!this.#exports) throw new Error("await init() before any other call");
    return result(this.#exports.call(name, request(args)));
  }

  release(handle: number): void {
    this.#exports?.release(handle);
  }
}

/** Something that stays in the library until it is freed or collected. */
export class Handle {
  readonly #library: Library;
  readonly #handle: number;

  constructor(library: Library, handle: number) {
    this.#library = library;
    this.#handle = handle;
    library.collector.register(this, handle, this);
  }

  /** Frees it now. The collector does so too, but never within a synchronous loop. */
  free(): void {
    this.#library.collector.unregister(this);
    this.#library.release(this.#handle);
  }

  toJSON(): number {
    return this.#handle;
  }
}
