// The flat view of the core, where cells can be hovered and pinned.

import { fill, h } from "../dom";
import { describeCell } from "./cell";
import { glowAt } from "./looks";
import { Painter } from "./painter";
import type { Player } from "./player";

/** In CSS pixels. */
const leastNamedSquare = 30;

const arrows: Record<string, [number, number]> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export function coreView(player: Player, until: AbortSignal): HTMLElement {
  const canvas = h("canvas", { tabIndex: 0, role: "application", ariaLabel: "The core. Arrow keys choose a cell, and Enter pins it." });
  const tip = h("div", { className: "tip", hidden: true });
  const view = h("div", { className: "view core" }, canvas, tip);
  let painter: Painter | undefined;
  let pointed = -1;

  const showTip = ({ frame, grid }: Painter): void => {
    const [column, row] = grid.place(pointed);
    fill(tip, describeCell(frame, pointed));
    const [x, y] = [canvas.offsetLeft + (column / grid.columns) * canvas.clientWidth, canvas.offsetTop + (row / grid.rows) * canvas.clientHeight];
    const below = y + canvas.clientHeight / grid.rows + 14;
    tip.style.left = `${Math.max(4, Math.min(x, view.clientWidth - tip.offsetWidth - 4))}px`;
    tip.style.top = `${below + tip.offsetHeight < view.clientHeight ? below : Math.max(0, y - tip.offsetHeight - 14)}px`;
  };
  const draw = (): void => {
    tip.hidden = !painter || pointed < 0;
    if (!painter) return;
    painter.paint(glowAt(player.speed));
    if (painter.grid.cell >= leastNamedSquare * devicePixelRatio) painter.nameCells();
    for (const address of player.pins) painter.outline(address, "#ff5c7a");
    if (pointed < 0) return;
    painter.outline(pointed, "#fff");
    showTip(painter);
  };
  const fit = (): void => {
    const [width, height] = [view.clientWidth - 12, view.clientHeight - 12].map((side) => side * devicePixelRatio);
    painter = player.frame && width > 0 && height > 0 ? new Painter(canvas, player.frame, width, height) : undefined;
    canvas.hidden = !painter;
    pointed = -1;
    draw();
  };
  const point = (address: number): void => {
    if (address === pointed) return;
    pointed = address;
    draw();
  };
  const under = ({ offsetX, offsetY }: MouseEvent): number => {
    const grid = painter?.grid;
    return grid?.addressAt(Math.floor((offsetX / canvas.clientWidth) * grid.columns), Math.floor((offsetY / canvas.clientHeight) * grid.rows)) ?? -1;
  };

  canvas.onpointermove = (event) => point(under(event));
  canvas.onpointerleave = canvas.onblur = () => point(-1);
  canvas.onclick = (event) => {
    point(under(event));
    if (pointed >= 0) player.togglePin(pointed);
  };
  canvas.onfocus = () => point(Math.max(pointed, 0));
  canvas.onkeydown = (event) => {
    if (event.key === "Enter" && pointed >= 0) player.togglePin(pointed);
    if (!painter || !Object.hasOwn(arrows, event.key)) return;
    event.preventDefault();
    const [[column, row], [right, down]] = [painter.grid.place(Math.max(pointed, 0)), arrows[event.key]];
    const { grid } = painter;
    // The second try steps over the gap between two layers.
    const [next = pointed] = [1, 3].map((n) => grid.addressAt(column + n * right, row + n * down)).filter((address) => address >= 0);
    point(next);
  };
  onResize(view, fit, until);
  player.loaded.listen(fit, until);
  player.moved.listen(draw, until);
  return view;
}

export function onResize(element: Element, resized: () => void, until: AbortSignal): void {
  const observer = new ResizeObserver(resized);
  observer.observe(element);
  until.addEventListener("abort", () => observer.disconnect());
}
