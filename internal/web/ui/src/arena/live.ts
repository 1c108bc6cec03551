// Keeps a player showing the battle that is set up.

import { type Check, check, firstError } from "../check";
import { messageOf } from "../dom";
import { loadOptions, type Setup, warriorOf } from "../setup";
import { Latest, Signal } from "../signal";
import { speedFor } from "./controls";
import type { Player } from "./player";

const settleMs = 300;

export class LiveBattle {
  /** Sent when the checks or the fault are new. */
  readonly checked = new Signal();
  /** Of each warrior of {@link setup}. */
  checks: Check[] = [];
  setup?: Setup;
  /** Why there is no battle, or "". */
  fault = "";

  readonly #latest = new Latest();
  #shown = "";
  #maxCycles = 0;
  #settling?: ReturnType<typeof setTimeout>;

  constructor(readonly player: Player) {}

  /** Shows a setup once typing has paused. */
  showSoon(setup: Setup): void {
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => this.show(setup), settleMs);
  }

  async show(setup: Setup): Promise<void> {
    clearTimeout(this.#settling);
    const key = JSON.stringify({ ...setup, lineup: setup.lineup.map(({ language, source }) => [language, source]) });
    if (key === this.#shown && this.setup?.lineup === setup.lineup) return;
    this.#shown = key;
    const isLatest = this.#latest.begin();
    let checks: Check[] = [];
    let fault = "";
    try {
      const options = await loadOptions(setup);
      checks = await Promise.all(setup.lineup.map((source) => check(source, options)));
      if (!isLatest()) return;
      const listings = checks.map(({ listing, diagnostics }, i) => {
        if (!listing) throw new Error(`Warrior ${i + 1} does not assemble: ${firstError({ diagnostics })}`);
        return listing;
      });
      this.#suitSpeed(options.rules?.maxCycles ?? 0);
      const warriors = setup.lineup.map((source) => warriorOf(source, options));
      await this.player.load({ warriors, listings, options: { seed: setup.seed, round: setup.round } });
    } catch (error) {
      if (!isLatest()) return;
      [fault, this.#shown] = [messageOf(error), ""];
      await this.player.load(undefined);
    }
    if (!isLatest()) return;
    Object.assign(this, { setup, checks, fault });
    this.checked.send();
  }

  #suitSpeed(maxCycles: number): void {
    if (maxCycles !== this.#maxCycles) this.player.setSpeed(speedFor(maxCycles));
    this.#maxCycles = maxCycles;
  }
}
