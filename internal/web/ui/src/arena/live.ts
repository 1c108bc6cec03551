// Keeps a player showing the battle that is set up.

import { type Check, check, firstError } from "../check";
import { messageOf } from "../dom";
import { loadOptions, type Setup, type Source, warriorOf } from "../setup";
import { Latest, Signal } from "../signal";
import { speedFor } from "./controls";
import type { Moment, Player } from "./player";

const settleMs = 300;

/** Where the user was in a round. It holds through edits that change no instruction, and visits to other pages. */
export interface Bookmark {
  round?: string;
  moment?: Moment;
  pins?: number[];
}

export class LiveBattle {
  /** Sent when the checks or the fault are new. */
  readonly checked = new Signal();
  /** Of each warrior of {@link setup}. */
  checks: Check[] = [];
  setup?: Setup;
  /** Why there is no battle, or "". */
  fault = "";
  /** The same for any two setups whose matches are. */
  matchKey = "";

  readonly #latest = new Latest();
  #shown = "";
  #maxCycles = 0;
  #settling?: ReturnType<typeof setTimeout>;
  #waiting?: Setup;
  #showing: Promise<void> = Promise.resolve();

  constructor(
    readonly player: Player,
    private readonly bookmark: Bookmark = {},
  ) {
    player.catchUp = () => (this.#waiting ? this.show(this.#waiting) : this.#showing);
  }

  /** Shows a setup once typing has paused. */
  showSoon(setup: Setup): void {
    clearTimeout(this.#settling);
    this.#waiting = setup;
    this.#settling = setTimeout(() => this.show(setup), settleMs);
  }

  show(setup: Setup): Promise<void> {
    clearTimeout(this.#settling);
    this.#waiting = undefined;
    const key = JSON.stringify({ ...setup, lineup: setup.lineup.map(({ language, source }) => [language, source]) });
    if (key !== this.#shown || this.setup?.lineup !== setup.lineup) this.#showing = this.#load(setup);
    this.#shown = key;
    return this.#showing;
  }

  /** Notes the user's place in the round that is showing. */
  mark(): void {
    if (this.player.frame) Object.assign(this.bookmark, { moment: this.player.moment, pins: [...this.player.pins] });
  }

  async #load(setup: Setup): Promise<void> {
    const isLatest = this.#latest.begin();
    const sources = structuredClone(setup.lineup); // the user may type on meanwhile
    let [checks, fault, matchKey]: [Check[], string, string] = [[], "", ""];
    try {
      const options = await loadOptions(setup);
      checks = await Promise.all(sources.map((source) => check(source, options)));
      if (!isLatest()) return;
      const listings = checks.map(({ listing, diagnostics }, i) => {
        if (!listing) throw new Error(`${nameOf(sources[i], i)} does not assemble: ${firstError({ diagnostics })}`);
        return listing;
      });
      matchKey = JSON.stringify([options, setup.seed, listings.map(({ name, start, code }) => [name, start, code.map(({ text }) => text)])]);
      this.#suitSpeed(options.rules?.maxCycles ?? 0);
      this.mark();
      const round = `${setup.round} ${matchKey}`;
      const { moment, pins } = this.bookmark.round === round ? this.bookmark : ({} as Bookmark);
      const warriors = sources.map((source) => warriorOf(source, options));
      await this.player.load({ warriors, listings, options: { seed: setup.seed, round: setup.round } }, moment, pins);
      if (isLatest()) this.bookmark.round = round;
    } catch (error) {
      if (!isLatest()) return;
      [fault, this.#shown] = [messageOf(error), ""];
      this.mark();
      await this.player.load(undefined);
    }
    if (!isLatest()) return;
    Object.assign(this, { setup, checks, fault, matchKey });
    this.checked.send();
  }

  #suitSpeed(maxCycles: number): void {
    if (maxCycles !== this.#maxCycles) this.player.setSpeed(speedFor(maxCycles));
    this.#maxCycles = maxCycles;
  }
}

function nameOf(warrior: Source & { name?: string }, index: number): string {
  return `Warrior ${index + 1}${warrior.name && warrior.name !== "Warrior" ? `, ${warrior.name},` : ""}`;
}
