// What the controls and the chart need of anything that plays.

import { Latest, Signal } from "../signal";

/** After a stall, play goes on where it was. */
const longestFrameMs = 100;

/** A count over time. */
export type Line = [time: number, count: number][];

function nextFrame(): Promise<number> {
  return new Promise(requestAnimationFrame);
}

export abstract class Deck {
  /** Sent when something else is loaded, or nothing. */
  readonly loaded = new Signal();
  /** Sent when the moment, the speed or the state of play change, and on loading. */
  readonly moved = new Signal();
  playing = false;
  /** In units a second. */
  speed = 3000;
  /** Resolves when what is loaded is what the user last asked for. */
  catchUp: () => Promise<void> = async () => {};
  /** The user's own speed, during slow motion. */
  #usualSpeed?: number;
  readonly #plays = new Latest();

  /** The unit of time, and what the lines count. */
  abstract readonly words: { unit: string; counted: string };
  abstract get now(): number;
  /** 0 if nothing is loaded. */
  abstract get end(): number;
  /** Returns a line for each player. */
  abstract lines(): Line[];
  abstract seek(time: number): Promise<void>;
  abstract step(): Promise<void>;
  abstract stepBack(): Promise<void>;
  protected abstract advance(units: number): Promise<void>;

  constructor(until: AbortSignal) {
    until.addEventListener("abort", () => this.pause());
  }

  get isOver(): boolean {
    return this.end > 0 && this.now === this.end;
  }

  pause(): void {
    this.playing = false;
    this.moved.send();
  }

  setSpeed(speed: number): void {
    [this.speed, this.#usualSpeed] = [speed, undefined];
    this.moved.send();
  }

  /** Slows down until the end is reached, or something else is loaded. */
  slowTo(speed: number): void {
    this.#usualSpeed ??= this.speed;
    this.speed = speed;
  }

  protected endSlowMotion(): void {
    this.setSpeed(this.#usualSpeed ?? this.speed);
  }

  async play(): Promise<void> {
    if (this.end === 0) return;
    const isLatest = this.#plays.begin();
    const goesOn = (): boolean => this.playing && isLatest();
    this.playing = true;
    if (this.isOver) await this.seek(0);
    this.moved.send();
    let owed = 0;
    for (let before = await nextFrame(); goesOn(); ) {
      const now = await nextFrame();
      owed += (this.speed * Math.min(now - before, longestFrameMs)) / 1000;
      before = now;
      const units = Math.floor(owed);
      owed -= units;
      if (units > 0 && goesOn()) await this.advance(units);
      if (this.isOver && goesOn()) {
        this.playing = false;
        this.endSlowMotion();
      }
    }
  }
}
