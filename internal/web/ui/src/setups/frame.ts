import { h } from "../dom";

const [shortest, tallest] = [340, 1000];

/** An arena's page, in a frame that has no origin and so no way to our storage or our API. */
export class Frame {
  readonly element: HTMLIFrameElement;
  /** What is to be sent once the page says that it is ready. */
  #held: unknown[] | undefined = [];

  /** Whatever reaches the listener was written by a stranger. */
  constructor(url: string, title: string, listener: (message: unknown) => void = () => {}) {
    this.element = h("iframe", { title });
    this.element.setAttribute("sandbox", "allow-scripts");
    this.element.src = url;
    const hear = ({ source, data }: MessageEvent): void => {
      if (!this.element.isConnected) removeEventListener("message", hear);
      else if (source !== this.element.contentWindow) return;
      else if (data === null || data?.type === "ReplayHelper-Initiated") this.#release();
      else if (data?.type === "Height") this.#fit(Number(data.height));
      else listener(data);
    };
    addEventListener("message", hear);
  }

  send(message: unknown): void {
    if (this.#held) this.#held.push(message);
    else this.element.contentWindow?.postMessage(message, "*");
  }

  #release(): void {
    const held = this.#held ?? [];
    this.#held = undefined;
    for (const message of held) this.send(message);
  }

  /** It shrinks only once, since a page that scales to its frame would ask for less and less. */
  #fit(height: number): void {
    const { style, clientHeight } = this.element;
    if (!style.height || height > clientHeight) style.height = `${Math.max(shortest, Math.min(height, tallest))}px`;
  }
}
