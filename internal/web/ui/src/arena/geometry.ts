// Where the cells of a core lie.

import type { Rules } from "../engine/api_gen";

export type Triple = [x: number, y: number, z: number];

function modulo(n: number, size: number): number {
  return ((n % size) + size) % size;
}

function nearZero(n: number, size: number): number {
  return modulo(n + (size >> 1), size) - (size >> 1);
}

export class Geometry {
  readonly size: number;
  readonly extent: Triple;
  /** 1 for a ring, 2 for a plane and 3 for a volume. */
  readonly axes: number;

  constructor({ coreSize, torus }: Pick<Rules, "coreSize" | "torus">) {
    this.size = coreSize;
    this.extent = [torus.x || coreSize, torus.y || 1, torus.z || 1];
    this.axes = this.extent.findLastIndex((side, axis) => side > 1 || axis === 0) + 1;
  }

  /** Returns the point that a number stands for, each component as near zero as it can be. */
  #offset(n: number): Triple {
    const [width, height, depth] = this.extent;
    const x = nearZero(n, width);
    const y = nearZero((n - x) / width, height);
    return [x, y, nearZero(((n - x) / width - y) / height, depth)];
  }

  /** Returns an address as components from 0 up. */
  point(address: number): Triple {
    return this.#offset(address).map((n, axis) => modulo(n, this.extent[axis])) as Triple;
  }

  /** Returns the address some cells further along an address's row. */
  along(address: number, cells: number): number {
    const [x] = this.#offset(address);
    return modulo(address - x + nearZero(x + cells, this.extent[0]), this.size);
  }

  formatField(field: number): string {
    if (this.axes === 1) return String(field > this.size / 2 ? field - this.size : field);
    const [x, y, z] = this.#offset(field);
    return y || z ? `[${[x, y, z].slice(0, this.axes)}]` : String(x);
  }

  formatAddress(address: number): string {
    return this.axes === 1 ? String(address) : `[${this.point(address).slice(0, this.axes)}]`;
  }
}

/** The cells as squares on a screen: a ring in rows, a plane as it is, and a volume layer by layer. */
export class Grid {
  /** The side of a square, in pixels. */
  readonly cell: number;
  readonly columns: number;
  readonly rows: number;
  /** By address: its square, counted row by row. */
  readonly squares: Int32Array;
  readonly #addresses: Int32Array;

  constructor(geometry: Geometry, width: number, height: number) {
    const [x, y, z] = geometry.axes === 1 ? [1, 1, geometry.size] : geometry.extent;
    const gap = geometry.axes === 3 ? 2 : 0;
    const span = (across: number): [number, number] => [across * (x + gap) - gap, Math.ceil(z / across) * (y + gap) - gap];
    const fit = (across: number): number => Math.min(width / span(across)[0], height / span(across)[1]);
    // Rows of a round length make a bomber's pattern easy to read.
    const stride = geometry.axes === 1 && z >= 60 ? 10 : 1;
    let across = stride;
    for (let tried = stride; tried <= Math.min(z, 4096); tried += stride) {
      if (fit(tried) * (z % tried ? 1 : 1.08) > fit(across) * (z % across ? 1 : 1.08)) across = tried;
    }
    [this.columns, this.rows] = span(across);
    this.cell = Math.max(1, Math.floor(fit(across)));
    this.#addresses = new Int32Array(this.columns * this.rows).fill(-1);
    this.squares = new Int32Array(geometry.size).map((_, address) => {
      const [column, row, layer] = geometry.axes === 1 ? [0, 0, address] : geometry.point(address);
      const square = (Math.floor(layer / across) * (y + gap) + row) * this.columns + (layer % across) * (x + gap) + column;
      this.#addresses[square] = address;
      return square;
    });
  }

  /** Gives a canvas a pixel for each of the grid's, and shrinks it on the page if it would not fit otherwise. */
  fit(canvas: HTMLCanvasElement, width: number, height: number): void {
    [canvas.width, canvas.height] = [this.columns * this.cell, this.rows * this.cell];
    canvas.style.width = `${(canvas.width * Math.min(1, width / canvas.width, height / canvas.height)) / devicePixelRatio}px`;
  }

  place(address: number): [column: number, row: number] {
    return [this.squares[address] % this.columns, Math.floor(this.squares[address] / this.columns)];
  }

  /** Returns the address in a square, or -1. */
  addressAt(column: number, row: number): number {
    return column >= 0 && column < this.columns ? (this.#addresses[row * this.columns + column] ?? -1) : -1;
  }
}
