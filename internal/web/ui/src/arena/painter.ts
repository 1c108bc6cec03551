// Paints a core on a canvas, as a grid of squares.

import { type Colour, screen, white } from "../palette";
import type { Frame } from "./frame";
import { Grid } from "./geometry";
import { emptyColour, findLooks, type Look, lookOf, Shape } from "./looks";

const unpainted = 0xffff;

function pixel([red, green, blue]: Colour): number {
  return new Uint32Array(Uint8ClampedArray.of(red, green, blue, 255).buffer)[0];
}

/** Returns the pixels of one square. */
function sprite({ shape, colour }: Look, side: number): Uint32Array {
  const pixels = new Uint32Array(side * side).fill(pixel(screen));
  const face = side < 4 ? side : side - Math.ceil(side / 16);
  const square = (share: number, paint: Colour): void => {
    const margin = Math.min(Math.round((face * (1 - share)) / 2), (face - 1) >> 1);
    for (let y = margin; y < face - margin; y++) pixels.fill(pixel(paint), y * side + margin, y * side + face - margin);
  };
  square(1, emptyColour);
  square(shape === Shape.Nudged ? 0.25 : shape === Shape.Bomb && face > 4 ? 0.6 : 1, colour);
  if (shape === Shape.Process) square(0.5, white);
  return pixels;
}

export class Painter {
  readonly grid: Grid;
  readonly context: CanvasRenderingContext2D;
  readonly #image: ImageData;
  readonly #looks: Uint16Array;
  readonly #painted: Uint16Array;
  readonly #sprites: Uint32Array[] = [];

  /** Gives the canvas the largest size, in pixels, at which every square is whole. */
  constructor(
    canvas: HTMLCanvasElement,
    readonly frame: Frame,
    width: number,
    height: number,
  ) {
    this.grid = new Grid(frame.geometry, width, height);
    this.grid.fit(canvas, width, height);
    this.context = canvas.getContext("2d") as CanvasRenderingContext2D;
    this.#image = new ImageData(canvas.width, canvas.height);
    this.#looks = new Uint16Array(frame.geometry.size);
    this.#painted = new Uint16Array(frame.geometry.size).fill(unpainted);
  }

  paint(glowCycles: number): void {
    const { cell, columns, squares } = this.grid;
    const [looks, painted, width] = [this.#looks, this.#painted, this.#image.width];
    const pixels = new Uint32Array(this.#image.data.buffer);
    findLooks(this.frame, glowCycles, looks);
    for (let address = 0; address < looks.length; address++) {
      const look = looks[address];
      if (look === painted[address]) continue;
      painted[address] = look;
      this.#sprites[look] ??= sprite(lookOf(look), cell);
      const source = this.#sprites[look];
      const corner = (Math.floor(squares[address] / columns) * width + (squares[address] % columns)) * cell;
      for (let y = 0, from = 0; y < cell; y++) {
        for (let to = corner + y * width, end = to + cell; to < end; ) pixels[to++] = source[from++];
      }
    }
    this.context.putImageData(this.#image, 0, 0);
  }

  /** Writes each touched cell's opcode in its square. */
  nameCells(): void {
    const { context, grid } = this;
    context.font = `600 ${Math.min(grid.cell * 0.24, 15 * devicePixelRatio)}px monospace`;
    context.textAlign = "center";
    context.textBaseline = "middle";
    for (const [address, look] of this.#looks.entries()) {
      const { shape, colour } = lookOf(look);
      if (shape <= Shape.Nudged) continue;
      const [column, row] = grid.place(address);
      context.fillStyle = shape === Shape.Process || colour[1] > 110 ? "#000" : "#fff";
      context.fillText(this.frame.opcode(address), (column + 0.47) * grid.cell, (row + 0.49) * grid.cell);
    }
  }

  outline(address: number, style: string): void {
    const { context, grid } = this;
    const [column, row] = grid.place(address);
    const reach = 3 * devicePixelRatio;
    for (const [width, stroke] of [[4, "#000"], [2, style]] as const) {
      context.lineWidth = width * devicePixelRatio;
      context.strokeStyle = stroke;
      context.strokeRect(column * grid.cell - reach, row * grid.cell - reach, grid.cell + 2 * reach - 1, grid.cell + 2 * reach - 1);
    }
  }
}
