// Runs the WebAssembly module in workers. They keep nothing between calls, so one can be ended at any time.

/** Two, so that the editor and the film go on during a tournament. */
const mostWorkers = 2;
/** For a call that the user has no way to stop. */
const deadlineMs = 60000;

let module: Promise<WebAssembly.Module> | undefined;
const idle: Worker[] = [];
const waiting: (() => void)[] = [];
let busy = 0;

async function compile(): Promise<WebAssembly.Module> {
  const response = await fetch("redmars.wasm.packed");
  if (!response.ok || !response.body) throw new Error(`The engine did not load: the host answered ${response.status}.`);
  const unpacked = response.body.pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(unpacked, { headers: { "Content-Type": "application/wasm" } }));
}

async function spawn(): Promise<Worker> {
  module ??= compile().catch((error) => {
    module = undefined;
    throw error;
  });
  const compiled = await module;
  const worker = new Worker("worker.js", { type: "module" });
  worker.postMessage(compiled);
  return worker;
}

function ask(worker: Worker, name: string, body: string, signal?: AbortSignal): Promise<string> {
  return new Promise((resolve, reject) => {
    const over = new AbortController();
    const fail = (reason: unknown): void => {
      over.abort();
      worker.terminate();
      reject(reason);
    };
    const crash = (): void => fail(new Error("The engine ran out of memory or stack, and was started again."));
    const stop = signal ?? AbortSignal.timeout(deadlineMs);
    stop.addEventListener("abort", () => fail(signal?.reason ?? new Error("The engine took over a minute, and was stopped.")), over);
    worker.onerror = crash;
    worker.onmessage = ({ data }: MessageEvent<string | null>) => {
      if (data === null) return crash();
      over.abort();
      idle.push(worker);
      resolve(data);
    };
    if (stop.aborted) fail(stop.reason);
    else worker.postMessage([name, body]);
  });
}

export async function callWorker(name: string, body: string, signal?: AbortSignal): Promise<string> {
  while (busy === mostWorkers) await new Promise<void>((wake) => waiting.push(wake));
  busy++;
  try {
    signal?.throwIfAborted();
    return await ask(idle.pop() ?? (await spawn()), name, body, signal);
  } finally {
    busy--;
    waiting.shift()?.();
  }
}
