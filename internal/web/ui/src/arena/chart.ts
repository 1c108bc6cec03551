// The chart of processes or populations over time, which is also the handle that scrubs.

import { count, h } from "../dom";
import { colourOf, css } from "../palette";
import { onResize } from "./core";
import type { Deck } from "./deck";

/** Room for the scale, as in the style sheet. */
const margin = 40;

/** Draws each player's line, on a logarithmic scale. */
function draw(canvas: HTMLCanvasElement, deck: Deck): void {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  const lines = deck.lines();
  const top = Math.max(10, ...lines.flat().map(([, n]) => n));
  const y = (n: number): number => height - 5 - (Math.log(2 * n + 1) / Math.log(2 * top + 1)) * (height - 12);
  context.scale(devicePixelRatio, devicePixelRatio);
  context.font = "10px system-ui";
  context.textBaseline = "middle";
  for (let n = 1; n <= top; n *= height < 60 ? 100 : 10) {
    context.fillStyle = "#ffffff14";
    context.fillRect(0, Math.round(y(n)), width - margin, 1);
    context.fillStyle = "#9aa0b0";
    context.fillText(count(n), width - margin + 5, y(n), margin - 6);
  }
  context.lineWidth = 1.5;
  context.lineJoin = "round";
  for (const [player, line] of lines.entries()) {
    // Equal lines would hide each other.
    const lift = (player - (lines.length - 1) / 2) * Math.min(1.5, 6 / lines.length);
    context.strokeStyle = css(colourOf(player));
    context.beginPath();
    for (const [time, n] of line) context.lineTo((time / deck.end) * (width - margin), y(n) + lift);
    context.stroke();
  }
}

export function timeChart(deck: Deck, until: AbortSignal): HTMLElement {
  const canvas = h("canvas", { role: "img", ariaLabel: `${deck.words.counted} over time` });
  const future = h("div", { className: "future" });
  const scrubber = h("input", { type: "range", min: "0", ariaLabel: `Go to ${deck.words.unit}` });
  let isHeld = false; // by the user, who is ahead of the film
  scrubber.oninput = async () => {
    const time = scrubber.valueAsNumber;
    isHeld = true;
    deck.pause();
    await deck.seek(time);
    isHeld = scrubber.valueAsNumber !== time;
  };
  const follow = (): void => {
    scrubber.disabled = deck.end === 0;
    scrubber.max = String(deck.end);
    if (!isHeld) scrubber.value = String(deck.now);
    future.style.left = `${(100 * deck.now) / (deck.end || 1)}%`;
  };
  onResize(canvas, () => draw(canvas, deck), until);
  deck.loaded.listen(() => draw(canvas, deck), until);
  deck.moved.listen(follow, until);
  return h("div", { className: "chart" }, h("span", {}, deck.words.counted), canvas, h("div", { className: "track" }, future, scrubber));
}
