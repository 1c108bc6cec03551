// The process chart, which is also the handle that scrubs the round.

import { count, h } from "../dom";
import { colourOf, css } from "../palette";
import { onResize } from "./core";
import type { Player } from "./player";

/** Draws each warrior's processes over the round, on a logarithmic scale. */
function draw(canvas: HTMLCanvasElement, player: Player): void {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  if (!player.frame) return;
  const { processes, interval, cycles } = player.frame.index;
  const top = Math.max(10, ...processes.flat());
  const y = (n: number): number => height - 5 - (Math.log(2 * n + 1) / Math.log(2 * top + 1)) * (height - 12);
  context.scale(devicePixelRatio, devicePixelRatio);
  context.font = "10px system-ui";
  context.textBaseline = "middle";
  for (let n = 1; n <= top; n *= 10) {
    context.fillStyle = "#ffffff14";
    context.fillRect(0, Math.round(y(n)), width - 34, 1);
    context.fillStyle = "#9aa0b0";
    context.fillText(count(n), width - 31, y(n));
  }
  context.lineWidth = 1.5;
  context.lineJoin = "round";
  for (const [warrior, samples] of processes.entries()) {
    // Equal lines would hide each other.
    const lift = (warrior - (processes.length - 1) / 2) * Math.min(1.5, 6 / processes.length);
    context.strokeStyle = css(colourOf(warrior));
    context.beginPath();
    for (const [i, n] of samples.entries()) context.lineTo(Math.min((i * interval) / cycles, 1) * (width - 36), y(n) + lift);
    context.stroke();
  }
}

export function processChart(player: Player, until: AbortSignal): HTMLElement {
  const canvas = h("canvas", { role: "img", ariaLabel: "Each warrior's processes over the round" });
  const future = h("div", { className: "future" });
  const scrubber = h("input", { type: "range", min: "0", ariaLabel: "Cycle" });
  scrubber.oninput = () => {
    const cycle = scrubber.valueAsNumber;
    held = true;
    player.pause();
    player.seek(cycle).then(() => {
      held = scrubber.valueAsNumber !== cycle;
    });
  };
  let held = false; // by the user, who is ahead of the film
  const follow = (): void => {
    const [now, end] = [player.frame?.cycles ?? 0, player.frame?.index.cycles ?? 1];
    scrubber.disabled = !player.frame;
    scrubber.max = String(end);
    if (!held) scrubber.value = String(now);
    future.style.left = `${(100 * now) / end}%`;
  };
  onResize(canvas, () => draw(canvas, player), until);
  player.loaded.listen(() => draw(canvas, player), until);
  player.moved.listen(follow, until);
  return h("div", { className: "chart" }, canvas, h("span", {}, "Processes"), h("div", { className: "track" }, future, scrubber));
}
