import { button, bytesOf, type Child, count, field, fileButton, fill, h, messageOf, numberInput, saveFile, select, table } from "../dom";
import * as api from "../engine/api_gen";
import { jobButton } from "../job";
import { rulesButton } from "../rules";
import { describeHill, type Hill, mostRounds, rulesOf, warriorOf } from "../setup";
import { Signal } from "../signal";
import { forget, keep, recall } from "../storage";
import { matrix, scoreBar } from "./matrix";
import { openArena, page, type Visit } from "./page";

const key = "ladder";
const mostBytes = 4 << 20;

/** Returns the stored ladder, as the file that the command line keeps too. */
function stored(): string | undefined {
  const file = recall(key);
  return typeof file === "string" ? file : undefined;
}

/** Returns a ladder's rules as a hill of the arena. */
function hillFor({ preset, settings }: api.LadderView): Hill {
  const { noPspace, icws88, torus, ...numbers } = settings.rules;
  const shape = torus.x ? { torus: [torus.x, torus.y, torus.z].join("x").replace(/x1$/, "") } : {};
  return preset ? { preset, changes: shape } : { preset: icws88 ? "88" : noPspace ? "94nop" : "94", changes: { ...numbers, ...shape } };
}

/** Sent when work has changed the stored ladder, perhaps during a later visit than the one that began it. */
const changed = new Signal();
const news = h("p", { className: "verdict", role: "status" });

function store(view: api.LadderView, story: string): void {
  keep(key, view.file);
  news.textContent = story;
  changed.send();
}

class LadderPage {
  readonly body = h("div", { className: "stack results" });

  #challenger: string;

  constructor(private readonly visit: Visit) {
    this.#challenger = visit.workspace.selected.id;
    changed.listen(() => this.show(), visit.signal);
  }

  async show(): Promise<void> {
    const file = stored();
    if (file === undefined) return fill(this.body, this.#founding());
    try {
      await this.#standings(await api.viewLadder(api.openLadder(file)));
    } catch (error) {
      const fault = h("p", { className: "error", role: "alert" }, `The stored ladder does not open: ${messageOf(error)}`);
      fill(this.body, h("div", { className: "card" }, fault, h("div", { className: "row" }, this.#housekeeping())));
    }
  }

  #importButton(): HTMLElement {
    return fileButton("Import…", false, async ([file]) => {
      const view = await api.viewLadder(api.openLadder(await bytesOf(file, mostBytes)));
      if (stored() !== undefined && !confirm("Replace the ladder in this browser? Export it first to keep it.")) return;
      store(view, `Imported ${file.name}.`);
    });
  }

  #housekeeping(): Child {
    const discard = (): unknown => {
      if (!confirm("Delete this ladder? Export it first to keep it.")) return;
      forget(key);
      news.textContent = "";
      return this.show();
    };
    return [button("Export", () => saveFile("ladder.json", stored() ?? ""), { className: "push" }), this.#importButton(), button("Delete", discard)];
  }

  #founding(): HTMLElement {
    const { workspace, signal } = this.visit;
    const [rounds, size, seed] = [numberInput(50, 1, mostRounds), numberInput(10, 1, 100), numberInput(workspace.setup.seed, 0, Number.MAX_SAFE_INTEGER)];
    const scoring = select([["points", "points"], ["diversity", "diversity"]], "points");
    const starters = h("input", { type: "checkbox", checked: true });
    const start = jobButton("Start a ladder", signal, async (stop) => {
      const rules = await rulesOf(workspace.setup);
      let view = await api.viewLadder(api.newLadder({ rules, rounds: rounds.valueAsNumber, size: size.valueAsNumber, seed: seed.valueAsNumber, scoring: scoring.value }));
      for (const id of starters.checked ? await api.ladderStarters(rules) : []) {
        view = await api.challenge(api.openLadder(view.file), api.library(id, { rules, rounds: view.settings.rounds }), stop);
        news.textContent = view.news;
      }
      if (stored() === undefined) store(view, "");
      else changed.send(); // another tab was quicker
    });
    return h(
      "div",
      { className: "card" },
      h("p", {}, "There is no ladder in this browser yet. Its settings are fixed once it starts."),
      h("div", { className: "row" }, rulesButton(workspace, signal), field("Places", size), field("Rounds a pair", rounds), field("Seed", seed), field("Rank by", scoring)),
      h("div", { className: "row" }, start, h("label", { className: "tick" }, starters, "Let library warriors go first"), this.#importButton()),
      news,
    );
  }

  async #challengeForm({ rules, rounds }: api.LadderSettings): Promise<Child> {
    const { workspace, signal } = this.visit;
    const entrants = await workspace.entrants(rules);
    if (entrants.length === 0) return h("p", { className: "error" }, "None of your warriors assembles under this ladder's rules.");
    const challenger = select(entrants.map(({ draft, name }) => [draft.id, name]), this.#challenger, (id) => {
      this.#challenger = id;
    });
    const challenge = jobButton("Challenge", signal, async (stop) => {
      const warrior = warriorOf(entrants[challenger.selectedIndex].draft, { rules, rounds });
      let before: string | undefined;
      let view: api.LadderView;
      do {
        before = stored();
        view = await api.challenge(api.openLadder(before ?? ""), warrior, stop);
      } while (stored() !== before); // another tab's challenge must not be lost
      store(view, view.news);
    });
    return [field("Challenger", challenger), challenge];
  }

  async #standings(view: api.LadderView): Promise<void> {
    const { workspace } = this.visit;
    const { places, settings } = view;
    const { seed, rounds } = settings;
    const isRepeatable = Number.isSafeInteger(seed) && rounds <= mostRounds && !settings.permute;
    const rows = places.map(({ name, author, age, score, wins, losses, ties }, i) => [i + 1, name, scoreBar(score), age, wins, losses, ties, author]);
    const watch = (i: number, j: number): void => {
      const pair = [places[i], places[j]].sort((a, b) => b.number - a.number);
      workspace.stage({ ...hillFor(view), ...(isRepeatable && { seed, rounds }), lineup: pair.map(({ redcode }) => ({ language: "red", source: redcode })) });
      openArena();
    };
    const method = `${count(settings.size, "place")} ranked by ${settings.scoring}, rules ${describeHill(hillFor(view))}, ${count(rounds, "round")} a pair,${isRepeatable ? ` seed ${seed},` : ""} ${count(view.challenges, "challenge")} so far.`;
    fill(
      this.body,
      h(
        "div",
        { className: "card" },
        h("div", { className: "row" }, await this.#challengeForm(settings), this.#housekeeping()),
        news,
        table("Ladder", [">#", "Warrior", "Score", ">Age", ">Won", ">Lost", ">Tied", "Author"], rows),
        h("p", { className: "faint" }, method),
      ),
      places.length > 1 && matrix(places.map(({ name }) => name), view.matrix, [...places.keys()], watch),
    );
  }
}

export default async function ladder(visit: Visit): Promise<HTMLElement> {
  const content = new LadderPage(visit);
  await content.show();
  return page("Ladder", "King of the hill. A challenger meets everyone on the ladder, and the last in the new ranking falls off. Age counts the challenges survived.", content.body);
}
