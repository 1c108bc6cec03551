// Carries calls to the Go library: to the server or, on a static site, to a worker.

import { type Json, RedmarsError, request, result } from "../../../../../bindings/js/src/values";
import { callWorker } from "./workers";

export * from "../../../../../bindings/js/src/values";

/** An object of the library, as the call that makes it. */
export interface Recipe<Type> {
  call: string;
  arguments: object;
  /** Never set: it keeps one type of object from passing for another. */
  makes?: Type;
}

export const isStatic = document.documentElement.dataset.engine === "wasm";

async function callServer(name: string, body: string, signal?: AbortSignal): Promise<string> {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(`api/${name}`, { method: "POST", headers, body, signal }).catch(() => {
    signal?.throwIfAborted();
    throw new RedmarsError("The server does not answer. Is redmars serve still running?", "internal");
  });
  if (response.headers.get("Content-Type") !== "application/json") throw new RedmarsError(`The server answered ${response.status}.`, "internal");
  return response.text();
}

export async function call(name: string, args: object, signal?: AbortSignal): Promise<Json> {
  return result(await (isStatic ? callWorker : callServer)(name, request(args), signal));
}
