// How each cell looks, in any view.

import { type Colour, colourOf, mix, screen, white } from "../palette";
import { type Frame, Mark } from "./frame";

export enum Shape {
  Empty,
  /** Only a field was stepped. */
  Nudged,
  Bomb,
  Code,
  Ran,
  Process,
}

const heats = 3;
const warriorShift = 5;

export interface Look {
  shape: Shape;
  colour: Colour;
}

/** Fills in a small number for each cell, which {@link lookOf} explains. Cells glow for some cycles after they are touched. */
export function findLooks(frame: Frame, glowCycles: number, looks: Uint16Array): void {
  const { mark, form, writer, writtenAt, runner, ranAt, cycles, index } = frame;
  const datForms = index.modifiers.length * index.modes.length ** 2; // DAT is the first opcode
  for (let address = 0; address < looks.length; address++) {
    if (mark[address] === Mark.Untouched) {
      looks[address] = Shape.Empty;
      continue;
    }
    const ran = ranAt[address] > 0 && ranAt[address] >= writtenAt[address];
    const touched = ran ? ranAt[address] : writtenAt[address];
    const isData = form[address] < datForms && mark[address] !== Mark.Loaded;
    const shape = ran ? Shape.Ran : !isData ? Shape.Code : mark[address] === Mark.Adjusted ? Shape.Nudged : Shape.Bomb;
    const heat = touched > 0 ? Math.max(0, heats - Math.floor(((cycles - touched) * heats) / glowCycles)) : 1;
    looks[address] = (((ran ? runner[address] : writer[address]) - 1) << warriorShift) | (Math.min(heat, heats) << 3) | shape;
  }
  for (const [warrior, queue] of frame.queues.entries()) {
    for (let i = 0; i < queue.length; i++) looks[queue.at(i)] = (warrior << warriorShift) | Shape.Process;
  }
}

const empty: Look = { shape: Shape.Empty, colour: mix(screen, [150, 165, 210], 0.1) };
const strengths = [0, 0.6, 0.75, 0.42, 0.72, 1];

export function lookOf(code: number): Look {
  const shape: Shape = code & 7;
  if (shape === Shape.Empty) return empty;
  const heat = ((code >> 3) & 3) / heats;
  const colour = mix(screen, colourOf(code >> warriorShift), strengths[shape] + (1 - strengths[shape]) * heat * 0.8);
  return { shape, colour: shape === Shape.Process ? colour : mix(colour, white, heat * heat * 0.15) };
}

export const emptyColour = empty.colour;

/** Returns how long a cell glows: about a third of a second of play. */
export function glowAt(speed: number): number {
  return Math.max(3, speed / 3);
}
