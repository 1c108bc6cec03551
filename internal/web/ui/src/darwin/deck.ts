// Plays the film of a game of Darwin, by applying its events.

import { Deck, type Line } from "../arena/deck";
import type { DarwinFilm } from "../engine/api_gen";

const numbersPerEvent = 6;

export interface Happening {
  time: number;
  kind: string;
  species: number;
  organism: number;
  address: number;
  owner: number;
}

export class DarwinDeck extends Deck {
  readonly words = { unit: "tick", counted: "Populations" };
  film?: DarwinFilm;
  /** The species of each organism, by its origin. */
  organisms = new Map<number, number>();
  #time = 0;
  #applied = 0;

  get now(): number {
    return this.#time;
  }

  get end(): number {
    return this.film?.time ?? 0;
  }

  lines(): Line[] {
    const { species = [], history = [] } = this.film ?? {};
    return species.map((_, i) => history.map(({ time, populations }) => [time, populations[i]]));
  }

  load(film: DarwinFilm): void {
    this.film = film;
    this.#rewind();
    this.loaded.send();
    this.pause();
  }

  #event(index: number): Happening | undefined {
    const { events = [], kinds = [] } = this.film ?? {};
    if (index < 0 || index * numbersPerEvent >= events.length) return undefined;
    const [time, kind, species, organism, address, owner] = events.slice(index * numbersPerEvent, (index + 1) * numbersPerEvent);
    return { time, kind: kinds[kind], species, organism, address, owner };
  }

  /** Returns up to a number of the latest events, the newest first. */
  latest(count: number): Happening[] {
    return Array.from({ length: count }, (_, age) => this.#event(this.#applied - 1 - age) ?? []).flat();
  }

  #rewind(): void {
    this.organisms = new Map(this.film?.start.map(({ origin, species }) => [origin, species]));
    [this.#time, this.#applied] = [0, 0];
  }

  #apply({ kind, species, address }: Happening): void {
    if (kind === "birth") this.organisms.set(address, species);
    if (kind === "kill") this.organisms.delete(address);
    if (kind !== "extermination") return;
    for (const [origin, owner] of this.organisms) if (owner === species) this.organisms.delete(origin);
  }

  async seek(time: number): Promise<void> {
    if (time < this.#time) this.#rewind();
    this.#time = Math.max(0, Math.min(time, this.end));
    for (let next = this.#event(this.#applied); next && next.time <= this.#time; next = this.#event(++this.#applied)) this.#apply(next);
    this.moved.send();
  }

  step(): Promise<void> {
    this.pause();
    return this.advance(1);
  }

  stepBack(): Promise<void> {
    this.pause();
    return this.advance(-1);
  }

  protected advance(ticks: number): Promise<void> {
    return this.seek(this.#time + ticks);
  }
}
