// The warriors' colours: those of Okabe and Ito, which colour-blind people can tell apart, with the dark ones lightened for a dark screen.

import { type Child, h } from "./dom";

export type Colour = readonly [red: number, green: number, blue: number];

const colours: Colour[] = [
  [240, 160, 10],
  [86, 180, 233],
  [16, 170, 125],
  [240, 228, 66],
  [204, 121, 167],
  [222, 88, 20],
  [60, 108, 235],
  [205, 208, 216],
];

export const screen: Colour = [12, 14, 19];
export const white: Colour = [255, 255, 255];

export function colourOf(warrior: number): Colour {
  return colours[warrior % colours.length];
}

export function mix(from: Colour, to: Colour, share: number): Colour {
  return [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share, from[2] + (to[2] - from[2]) * share];
}

export function css(colour: Colour): string {
  return `rgb(${colour.map(Math.round).join(" ")})`;
}

/** Returns a warrior's colour with its number, so that colour is never the only sign. */
export function swatch(warrior: number): HTMLElement {
  return h("span", { className: "swatch", style: { background: css(colourOf(warrior)) } }, warrior + 1);
}

export function badge(warrior: number, name: Child): HTMLElement {
  return h("span", { className: "badge" }, swatch(warrior), h("span", {}, name));
}
