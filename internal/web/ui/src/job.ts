import { button, h } from "./dom";
import { Signal } from "./signal";

/** By label. Work goes on while the user is on another page, and its button finds it again. */
const running = new Map<string, AbortController>();
const changed = new Signal();

/** Returns a button for long work, which stops the work while it runs. */
export function jobButton(label: string, until: AbortSignal, work: (stop: AbortSignal) => Promise<void>): HTMLButtonElement {
  const press = async (): Promise<void> => {
    if (running.has(label)) return running.get(label)?.abort();
    const job = new AbortController();
    running.set(label, job);
    changed.send();
    try {
      await work(job.signal);
    } finally {
      running.delete(label);
      changed.send();
    }
  };
  const element = button(label, press, { className: "primary" });
  const show = (): void => element.replaceChildren(...(running.has(label) ? [h("span", { className: "spinner" }), "Stop"] : [label]));
  changed.listen(show, until);
  show();
  return element;
}

/** Returns a button for work whose result is of no use once the user has left the page. */
export function visitJobButton(label: string, until: AbortSignal, work: (stop: AbortSignal) => Promise<void>): HTMLButtonElement {
  return jobButton(label, until, (stop) => work(AbortSignal.any([stop, until])));
}
