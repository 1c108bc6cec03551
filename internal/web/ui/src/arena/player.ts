// Plays the film of a round: forwards, backwards and at any speed.

import { attempt } from "../dom";
import * as api from "../engine/api_gen";
import { Latest } from "../signal";
import { Deck, type Line } from "./deck";
import { Frame } from "./frame";

const reelsKept = 8;

export interface Round {
  warriors: api.Warrior[];
  listings: api.Listing[];
  options: api.BattleOptions;
}

/** The cycles that have been completed, and the steps of the next. */
export interface Moment {
  cycle: number;
  turns: number;
}

function fromBase64(text: string): Uint8Array {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

/** A round's index, and the reels that were used last. */
class Film {
  readonly frame: Frame;
  /** The number of the reel that the frame is in. */
  reel = -1;
  readonly #reels = new Map<number, Promise<Uint8Array>>();
  #report?: Promise<api.Report>;

  constructor(
    readonly round: Round,
    readonly index: api.FilmIndex,
  ) {
    this.frame = new Frame(index, round.listings);
  }

  get lastReel(): number {
    return this.index.reels.length - 2;
  }

  fetch(reel: number): Promise<Uint8Array> {
    const { warriors, options } = this.round;
    const data = this.#reels.get(reel) ?? api.reel(warriors, this.index.reels[reel], this.index.reels[reel + 1], options).then(fromBase64);
    this.#reels.delete(reel);
    this.#reels.set(reel, data);
    data.catch(() => this.#reels.delete(reel));
    for (const old of [...this.#reels.keys()].slice(0, -reelsKept)) this.#reels.delete(old);
    return data;
  }

  async open(reel: number): Promise<void> {
    this.frame.open(await this.fetch(reel), this.index.reels[reel]);
    this.reel = reel;
  }

  /** Keeps the frame from resting at the end of a reel that has a successor. */
  async roll(): Promise<void> {
    if (this.frame.reelIsOver && this.reel < this.lastReel) await this.open(this.reel + 1);
  }

  async seek(cycles: number): Promise<void> {
    const reel = Math.min(this.index.reels.findLastIndex((start) => start <= cycles), this.lastReel);
    if (reel !== this.reel || cycles <= this.frame.cycles) await this.open(reel);
    while (this.frame.cycles < cycles && !this.frame.reelIsOver) this.frame.step();
  }

  async goTo({ cycle, turns }: Moment): Promise<void> {
    await this.seek(Math.max(cycle, 0));
    while (this.frame.cycles === cycle && this.frame.turns < turns && !this.frame.reelIsOver) this.frame.step();
    this.frame.hits.length = 0;
  }

  async stepBack(): Promise<void> {
    if (this.frame.steps === 0 && this.reel > 0) {
      await this.open(this.reel - 1);
      while (!this.frame.reelIsOver) this.frame.step();
    }
    const steps = this.frame.steps - 1;
    await this.open(this.reel);
    while (this.frame.steps < steps) this.frame.step();
  }

  report(): Promise<api.Report> {
    this.#report ??= api.postMortem(this.round.warriors, this.round.options).catch((error) => {
      this.#report = undefined;
      throw error;
    });
    return this.#report;
  }
}

export class Player extends Deck {
  readonly words = { unit: "cycle", counted: "Processes" };
  /** The cells that the user keeps an eye on. */
  readonly pins = new Set<number>();

  #film?: Film;
  readonly #loads = new Latest();
  readonly #seeks = new Latest();
  #moves: Promise<void> = Promise.resolve();

  get frame(): Frame | undefined {
    return this.#film?.frame;
  }

  get now(): number {
    return this.frame?.cycles ?? 0;
  }

  get end(): number {
    return this.#film?.index.cycles ?? 0;
  }

  get moment(): Moment {
    return { cycle: this.now, turns: this.frame?.turns ?? 0 };
  }

  lines(): Line[] {
    const { processes = [], interval = 1 } = this.#film?.index ?? {};
    return processes.map((samples) => samples.map((n, i) => [Math.min(i * interval, this.end), n]));
  }

  report(): Promise<api.Report> | undefined {
    return this.#film?.report();
  }

  async load(round: Round | undefined, moment: Moment = { cycle: 0, turns: 0 }, pins: number[] = []): Promise<void> {
    const isLatest = this.#loads.begin();
    const film = round && new Film(round, await api.film(round.warriors, round.options));
    await film?.goTo(moment);
    if (!isLatest()) return;
    this.#film = film;
    this.pins.clear();
    for (const address of pins) this.pins.add(address);
    this.playing = false;
    this.loaded.send();
    this.endSlowMotion();
  }

  /** Moves happen one after another, since each may have to wait for a reel. */
  #move(move: (film: Film) => Promise<void>): Promise<void> {
    const film = this.#film;
    this.#moves = this.#moves.then(() =>
      attempt(async () => {
        if (!film) return;
        try {
          await move(film);
        } catch (error) {
          this.playing = false;
          throw error;
        } finally {
          this.moved.send();
        }
      }),
    );
    return this.#moves;
  }

  goTo(moment: Moment): Promise<void> {
    const isLatest = this.#seeks.begin();
    return this.#move(async (film) => (isLatest() ? film.goTo(moment) : undefined));
  }

  seek(cycle: number): Promise<void> {
    return this.goTo({ cycle, turns: 0 });
  }

  step(): Promise<void> {
    this.pause();
    return this.#move(async (film) => {
      if (!film.frame.reelIsOver) film.frame.step();
      await film.roll();
    });
  }

  stepBack(): Promise<void> {
    this.pause();
    return this.#move(async (film) => {
      await film.stepBack();
      film.frame.hits.length = 0;
    });
  }

  togglePin(address: number): void {
    if (!this.pins.delete(address)) this.pins.add(address);
    this.moved.send();
  }

  protected advance(cycles: number): Promise<void> {
    return this.#move(async (film) => {
      await film.seek(film.frame.cycles + cycles);
      if (film.reel < film.lastReel) film.fetch(film.reel + 1);
    });
  }
}
