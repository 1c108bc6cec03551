// A worker's first message is the WebAssembly module, and each later one a call. It answers null if the module broke down.

import { instantiate } from "../../../../../bindings/js/src/runtime";

self.onmessage = ({ data: module }: MessageEvent<WebAssembly.Module>) => {
  const library = instantiate(module);
  self.onmessage = async ({ data: [name, body] }: MessageEvent<[string, string]>) => {
    postMessage(await library.then(({ call }) => call(name, body) ?? null).catch(() => null));
  };
};
