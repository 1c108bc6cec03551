// One moment of a round, read from a reel. It only applies the changes that the library recorded: see internal/film.

import type { FilmIndex, Listing } from "../engine/api_gen";
import { Geometry } from "./geometry";

export enum Mark {
  Untouched,
  Loaded,
  Stored,
  Adjusted,
}

const endsCycle = 1 << 4;
const movesPart = 1 << 5;
const warriorShift = 6;
const mostHits = 48;

/** An instruction of a warrior, as it was written. */
export interface Part {
  warrior: number;
  offset: number;
  op: string;
  label: string;
}

/** A write to a part of another warrior. */
export interface Hit {
  attacker: number;
  /** The part that wrote, or 0 if the attacker was not running one of its own. */
  from: number;
  to: number;
}

/** The addresses of a warrior's processes, in the order that they will run. */
export class Queue {
  #ring = new Int32Array(16);
  #head = 0;
  length = 0;

  at(index: number): number {
    return this.#ring[(this.#head + index) & (this.#ring.length - 1)];
  }

  shift(): number {
    this.length--;
    const address = this.at(0);
    this.#head = (this.#head + 1) & (this.#ring.length - 1);
    return address;
  }

  push(address: number): void {
    if (this.length === this.#ring.length) {
      this.#ring = new Int32Array(2 * this.length).map((_, i) => this.at(i));
      this.#head = 0;
    }
    this.#ring[(this.#head + this.length++) & (this.#ring.length - 1)] = address;
  }
}

export class Frame {
  readonly geometry: Geometry;
  /** By number. Part 0 is empty core, and belongs to no warrior. */
  readonly parts: Part[] = [{ warrior: -1, offset: 0, op: "DAT", label: "" }];
  /** By part: where it last ran, or else was loaded. */
  readonly homes: Int32Array;
  readonly queues: Queue[];
  /** Since the last jump in time, until a view takes them. */
  readonly hits: Hit[] = [];

  // By address. A writer or a runner is a warrior plus 1, or 0.
  readonly mark: Int32Array;
  readonly form: Int32Array;
  readonly a: Int32Array;
  readonly b: Int32Array;
  readonly part: Int32Array;
  readonly writer: Int32Array;
  readonly writtenAt: Int32Array;
  readonly writtenFrom: Int32Array;
  readonly runner: Int32Array;
  readonly ranAt: Int32Array;

  /** The cycles that have been completed. */
  cycles = 0;
  /** The steps since the start of the reel. */
  steps = 0;
  /** The steps of the cycle under way. */
  turns = 0;

  readonly #columns: Int32Array[];
  #reel: Uint8Array = new Uint8Array();
  #at = 0;

  constructor(
    readonly index: FilmIndex,
    readonly listings: Listing[],
  ) {
    this.geometry = new Geometry(index.rules);
    this.#columns = Array.from({ length: 10 }, () => new Int32Array(index.rules.coreSize));
    [this.mark, this.form, this.a, this.b, this.part, this.writer, this.writtenAt, this.writtenFrom, this.runner, this.ranAt] = this.#columns;
    for (const [warrior, { code }] of listings.entries()) {
      for (const [offset, { op, label }] of code.entries()) this.parts.push({ warrior, offset, op, label });
    }
    this.homes = new Int32Array(this.parts.length);
    this.queues = listings.map(() => new Queue());
  }

  #next(): number {
    let value = 0;
    for (let shift = 0; ; shift += 7) {
      const byte = this.#reel[this.#at++];
      value |= (byte & 127) << shift;
      if (!(byte & 128)) return value;
    }
  }

  /** Goes to the start of a reel. */
  open(reel: Uint8Array, cycles: number): void {
    [this.#reel, this.#at, this.cycles, this.steps, this.turns] = [reel, 0, cycles, 0, 0];
    const columns = this.#columns; // in the order of the reel
    for (const column of columns) column.fill(0);
    for (let address = 0; address < this.mark.length; address++) {
      this.mark[address] = this.#next();
      if (this.mark[address] !== Mark.Untouched) for (let i = 1; i < columns.length; i++) columns[i][address] = this.#next();
    }
    for (const queue of this.queues) {
      queue.length = 0;
      for (let left = this.#next(); left > 0; left--) queue.push(this.#next());
    }
    for (let part = 1; part < this.homes.length; part++) this.homes[part] = this.#next();
  }

  get reelIsOver(): boolean {
    return this.#at >= this.#reel.length;
  }

  /** The warrior that moves next, or -1 at the end of the reel. */
  get turn(): number {
    if (this.reelIsOver) return -1;
    const at = this.#at;
    const head = this.#next();
    this.#at = at;
    return head >> warriorShift;
  }

  step(): void {
    const head = this.#next();
    const warrior = head >> warriorShift;
    const queue = this.queues[warrior];
    const pc = queue.shift();
    const running = this.part[pc];
    this.mark[pc] ||= Mark.Loaded;
    this.runner[pc] = warrior + 1;
    this.ranAt[pc] = this.cycles + 1;
    if (head & movesPart) this.homes[this.#next()] = pc;
    for (let writes = (head >> 2) & 3; writes > 0; writes--) {
      const address = this.#next();
      this.#noteHit(warrior, running, address);
      this.mark[address] = Mark.Loaded + this.#next();
      this.form[address] = this.#next();
      this.a[address] = this.#next();
      this.b[address] = this.#next();
      this.part[address] = this.#next();
      this.writer[address] = warrior + 1;
      this.writtenAt[address] = this.cycles + 1;
      this.writtenFrom[address] = pc;
    }
    for (let queued = head & 3; queued > 0; queued--) queue.push(this.#next());
    if (head & endsCycle) this.cycles++;
    this.turns = head & endsCycle ? 0 : this.turns + 1;
    this.steps++;
  }

  /** A stray copy of a part, such as a bomb that has been thrown, is no target. */
  #noteHit(attacker: number, running: number, address: number): void {
    const to = this.part[address];
    const victim = this.parts[to].warrior;
    if (victim < 0 || victim === attacker || this.hits.length === mostHits) return;
    if (this.homes[to] === address || this.runner[address] === victim + 1) {
      this.hits.push({ attacker, from: this.parts[running].warrior === attacker ? running : 0, to });
    }
  }

  opcode(address: number): string {
    const { opcodes, modifiers, modes } = this.index;
    return opcodes[Math.floor(this.form[address] / (modifiers.length * modes.length * modes.length))];
  }

  /** Returns a cell as Redcode. */
  instruction(address: number): string {
    const { modifiers, modes, rules } = this.index;
    const digit = (unit: number, names: string[]): string => names[Math.floor(this.form[address] / unit) % names.length];
    const modifier = rules.icws88 ? "" : `.${digit(modes.length ** 2, modifiers)}`;
    const [a, b] = [this.a[address], this.b[address]].map((field) => this.geometry.formatField(field));
    return `${this.opcode(address)}${modifier} ${digit(modes.length, modes)}${a}, ${digit(1, modes)}${b}`;
  }
}
