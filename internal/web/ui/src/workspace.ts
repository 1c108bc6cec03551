// The user's warriors and the battle that they have set up, kept in the browser.

import { check } from "./check";
import type { Rules } from "./engine/api_gen";
import { type Hill, isSetup, isSource, librarySource, mostWarriors, type Setup, type Source } from "./setup";
import { Signal } from "./signal";
import { forget, keep, keysFrom, onStoredElsewhere, recall } from "./storage";

/** A warrior in the editor. Once edited it has a record of its own, which outlives its place in the arena. */
export interface Draft extends Source {
  id: string;
  /** As it last assembled. */
  name: string;
  /** When it was last stored, in milliseconds since 1970. */
  keptAt?: number;
}

const draftKey = "warrior.";

function isDraft(value: unknown): value is Draft {
  return isSource(value) && typeof Object(value).id === "string" && typeof Object(value).name === "string";
}

/** Returns the warriors that the user wrote or imported. */
export function shelf(): Draft[] {
  return keysFrom(draftKey).map(recall).filter(isDraft).sort((a, b) => a.name.localeCompare(b.name));
}

function store(draft: Draft): void {
  draft.keptAt = Date.now();
  keep(draftKey + draft.id, draft);
}

function newDraft({ language, source }: Source): Draft {
  return { id: crypto.getRandomValues(new Uint32Array(2)).join("-"), name: "Warrior", language, source };
}

export class Workspace {
  /** Sent when the battle is another, or another warrior is selected. */
  readonly changed = new Signal();
  selected: Draft;

  private constructor(public setup: Setup<Draft>) {
    this.selected = setup.lineup.find(({ id }) => id === recall("selected")) ?? setup.lineup[0];
    this.changed.listen(() => keep("selected", this.selected.id));
    this.#takeShelved();
    onStoredElsewhere((key) => {
      if (!this.setup.lineup.some((draft) => draftKey + draft.id === key)) return;
      this.#takeShelved();
      this.changed.send();
    });
  }

  static async open(): Promise<Workspace> {
    const stored = recall("setup");
    if (isSetup(stored) && stored.lineup.every(isDraft)) return new Workspace({ ...stored, lineup: stored.lineup });
    const lineup = (await Promise.all(["silk", "one-shot"].map(librarySource))).map(newDraft);
    return new Workspace({ preset: "94", changes: {}, lineup, seed: 1, round: 1, rounds: 100 });
  }

  /** Another tab may have gone on with a warrior. */
  #takeShelved(): void {
    for (const draft of this.setup.lineup) {
      const shelved = recall(draftKey + draft.id);
      if (isDraft(shelved)) Object.assign(draft, shelved);
    }
  }

  update(changes: Partial<Setup<Draft>>): void {
    this.setup = { ...this.setup, ...changes };
    if (!this.setup.lineup.includes(this.selected)) this.selected = this.setup.lineup[0];
    keep("setup", this.setup);
    this.changed.send();
  }

  select(draft: Draft): void {
    this.selected = draft;
    this.changed.send();
  }

  edit(draft: Draft, source: string): void {
    draft.source = source;
    store(draft);
    this.update({});
  }

  rename(draft: Draft, name: string): void {
    if (draft.name === name) return;
    draft.name = name;
    if (recall(draftKey + draft.id)) keep(draftKey + draft.id, draft);
    keep("setup", this.setup);
  }

  /** Returns the warriors in the arena and then the user's others, with their names, if they assemble for a duel under some rules. */
  async entrants(rules: Rules): Promise<{ draft: Draft; name: string }[]> {
    const { lineup } = this.setup;
    const entrants = [];
    for (const draft of [...lineup, ...shelf().filter(({ id }) => !lineup.some((other) => other.id === id))]) {
      const { listing } = await check(draft, { rules });
      if (listing) entrants.push({ draft, name: listing.name });
    }
    return entrants;
  }

  /** Returns a draft of a source that the user could not get back from the library. */
  shelve(source: Source, name: string): Draft {
    const draft = { ...newDraft(source), name };
    store(draft);
    return draft;
  }

  discard(draft: Draft): void {
    forget(draftKey + draft.id);
  }

  add(warrior: Source | Draft): void {
    const { lineup } = this.setup;
    if (lineup.length === mostWarriors) throw new Error(`The arena holds ${mostWarriors} warriors. Take one out first.`);
    this.selected = isDraft(warrior) && !lineup.some((draft) => draft.id === warrior.id) ? warrior : newDraft(warrior);
    this.update({ lineup: [...lineup, this.selected] });
  }

  remove(draft: Draft): void {
    this.update({ lineup: this.setup.lineup.filter((other) => other !== draft) });
  }

  replace(draft: Draft, successor: Draft): void {
    if (this.selected === draft) this.selected = successor;
    this.update({ lineup: this.setup.lineup.map((other) => (other === draft ? successor : other)) });
  }

  /** Sets up another battle. The user's own warriors stay on the shelf, and come back if the battle has them. */
  stage({ lineup, ...rest }: Hill & Partial<Setup> & { lineup: Source[] }): void {
    const own = shelf();
    const drafts = lineup.map((warrior) => {
      const index = own.findIndex((draft) => draft.source === warrior.source && draft.language === warrior.language);
      return index < 0 ? newDraft(warrior) : own.splice(index, 1)[0];
    });
    this.update({ round: 1, ...rest, lineup: drafts });
  }
}
