// The view that shows each warrior as a creature.

import { named } from "../arena/cell";
import { onResize } from "../arena/core";
import type { Triple } from "../arena/geometry";
import { glowAt } from "../arena/looks";
import { Painter } from "../arena/painter";
import type { Player } from "../arena/player";
import { fill, h } from "../dom";
import { type Piece, Troupe } from "./troupe";

/** Draws pieces on a canvas. */
export interface Easel {
  resize(width: number, height: number): void;
  draw(pieces: Piece[], floor?: HTMLCanvasElement): void;
  /** Returns where a point appears, in CSS pixels. */
  project(point: Triple): [number, number];
}

export type EaselMaker = (canvas: HTMLCanvasElement, redraw: () => void, until: AbortSignal) => Easel;

const key = "Arms are SPL, claws MOV, gears arithmetic, legs jumps, eyes tests and pods DAT. A hit smashes, webs, chips or converts the part.";

export function avatars(player: Player, makeEasel: EaselMaker, until: AbortSignal): HTMLElement {
  const canvas = h("canvas", { role: "img", ariaLabel: "The warriors as creatures" });
  const onCore = h("input", { type: "checkbox", onchange: () => cast() });
  const plates = h("div");
  const options = h("div", { className: "options" }, h("label", { className: "tick" }, onCore, "Stand on the core"));
  const view = h("div", { className: "view scene" }, canvas, plates, options, h("p", { className: "caption" }, key));
  let troupe: Troupe | undefined;
  let floor: Painter | undefined;
  let drawnAt = performance.now();
  let isDue = false;

  const draw = (now: number): void => {
    isDue = false;
    if (until.aborted) return;
    const glow = glowAt(player.speed);
    troupe?.pose(Math.min(Math.max(now - drawnAt, 1), 100), glow, floor?.grid);
    drawnAt = now;
    floor?.paint(glow);
    easel.draw(troupe?.pieces ?? [], floor?.context.canvas);
    for (const [warrior, { at, status }] of troupe?.nameplates.entries() ?? []) {
      const plate = plates.children[warrior] as HTMLElement;
      [plate.style.left, plate.style.top] = easel.project(at).map((n) => `${n}px`);
      (plate.lastChild as Element).textContent = status;
    }
    if (troupe?.isMoving || player.playing) redraw();
  };
  const redraw = (): void => {
    if (!isDue) requestAnimationFrame(draw);
    isDue = true;
  };
  const cast = (): void => {
    const { frame } = player;
    if (troupe?.frame !== frame) troupe = frame && new Troupe(frame);
    floor = frame && onCore.checked ? new Painter(h("canvas"), frame, 900, 720) : undefined;
    plates.className = (frame?.listings.length ?? 0) > 4 ? "crowd" : "";
    fill(plates, frame?.listings.map((_, warrior) => h("div", { className: "nameplate" }, named(frame, warrior), h("span", { className: "faint" }))));
    redraw();
  };
  const easel = makeEasel(canvas, redraw, until);
  onResize(view, () => {
    easel.resize(view.clientWidth, view.clientHeight);
    redraw();
  }, until);
  player.loaded.listen(cast, until);
  player.moved.listen(redraw, until);
  cast();
  return view;
}
