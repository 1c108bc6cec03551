import { button, h } from "./dom";

/** Returns a button for long work, which stops the work while it runs. */
export function jobButton(label: string, until: AbortSignal, work: (signal: AbortSignal) => Promise<void>): HTMLButtonElement {
  let running: AbortController | undefined;
  const press = async (): Promise<void> => {
    if (running) return running.abort();
    running = new AbortController();
    element.replaceChildren(h("span", { className: "spinner" }), "Stop");
    try {
      await work(AbortSignal.any([running.signal, until]));
    } finally {
      running = undefined;
      element.replaceChildren(label);
    }
  };
  const element = button(label, press, { className: "primary" });
  return element;
}
