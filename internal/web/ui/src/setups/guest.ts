// What both helpers do inside an arena's page.

export interface Color {
  hue: number;
  saturation: number;
  lightness: number;
  R: number;
  G: number;
  B: number;
  RGB: string;
}

/** Returns a CSS colour in the platform's shape, whose numbers run from 0 to 1. */
export function colorOf(css: string): Color {
  const pen = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
  pen.fillStyle = css; // it comes back as #rrggbb, and as black if it is no colour
  const RGB = pen.fillStyle.startsWith("#") ? pen.fillStyle : "#000000";
  const [R, G, B] = [1, 3, 5].map((at) => Number.parseInt(RGB.slice(at, at + 2), 16) / 255);
  const [most, least] = [Math.max(R, G, B), Math.min(R, G, B)];
  const [range, lightness] = [most - least, (most + least) / 2];
  const sixths = most === R ? (G - B) / range + 6 : most === G ? (B - R) / range + 2 : (R - G) / range + 4;
  return { hue: range && (sixths % 6) / 6, saturation: range && range / (1 - Math.abs(2 * lightness - 1)), lightness, R, G, B, RGB };
}

export function tellHost(message: unknown): void {
  parent.postMessage(message, "*");
}

/** Listens to the Setups page, and tells it how tall this one would like to be. */
export function joinHost<T>(listener: (message: T) => void): void {
  addEventListener("message", ({ source, data }) => source === parent && data && listener(data));
  const report = (): void => {
    const { scrollHeight, offsetHeight } = document.documentElement;
    tellHost({ type: "Height", height: scrollHeight > innerHeight ? scrollHeight : offsetHeight });
  };
  addEventListener("load", () => new ResizeObserver(report).observe(document.body));
}
