import { button, type Child, count, field, fileButton, fill, h, messageOf, numberInput, saveFile, select, table } from "../dom";
import { bytesOf } from "../editor/import";
import * as api from "../engine/api_gen";
import { jobButton } from "../job";
import { rulesButton } from "../rules";
import { type Hill, mostRounds, rulesOf, warriorOf } from "../setup";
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

/** Returns rules as a hill of the arena. */
function hillFor({ noPspace, icws88, torus, ...numbers }: api.Rules): Hill {
  const preset = icws88 ? "88" : noPspace ? "94nop" : "94";
  return { preset, changes: torus.x ? { ...numbers, torus: [torus.x, torus.y, torus.z].join("x") } : numbers };
}

class LadderPage {
  readonly body = h("div", { className: "stack results" });
  readonly news = h("p", { className: "verdict", role: "status" });

  constructor(private readonly visit: Visit) {}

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
      keep(key, view.file);
      this.news.textContent = `Imported ${file.name}.`;
      await this.#standings(view);
    });
  }

  #housekeeping(): Child {
    const discard = (): unknown => {
      if (!confirm("Delete this ladder? Export it first to keep it.")) return;
      forget(key);
      this.news.textContent = "";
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
      if (![rounds, size, seed].every((box) => box.reportValidity())) return;
      const rules = await rulesOf(workspace.setup);
      let view = await api.viewLadder(api.newLadder({ rules, rounds: rounds.valueAsNumber, size: size.valueAsNumber, seed: seed.valueAsNumber, scoring: scoring.value }));
      for (const id of starters.checked ? await api.ladderStarters(rules) : []) {
        view = await api.challenge(api.openLadder(view.file), api.library(id, { rules, rounds: view.settings.rounds }), stop);
        this.news.textContent = view.news;
      }
      if (stored() === undefined) keep(key, view.file); // another tab may have been quicker
      this.news.textContent = "";
      await this.show();
    });
    return h(
      "div",
      { className: "card" },
      h("p", {}, "There is no ladder in this browser yet. Its settings are fixed once it starts."),
      h("div", { className: "row" }, rulesButton(workspace, signal), field("Places", size), field("Rounds a pair", rounds), field("Seed", seed), field("Rank by", scoring)),
      h("div", { className: "row" }, start, h("label", { className: "tick" }, starters, "Let library warriors go first"), this.#importButton()),
      this.news,
    );
  }

  async #challengeForm({ rules, rounds }: api.LadderSettings): Promise<Child> {
    const { workspace, signal } = this.visit;
    const { lineup } = workspace.setup;
    const names = (await workspace.names(rules)).map((name, i) => [String(i), name ?? `${lineup[i].name} (does not assemble)`] as const);
    const challenger = select(names, String(lineup.indexOf(workspace.selected)));
    const challenge = jobButton("Challenge", signal, async (stop) => {
      const warrior = warriorOf(lineup[Number(challenger.value)], { rules, rounds });
      let before: string | undefined;
      let view: api.LadderView;
      do {
        before = stored();
        view = await api.challenge(api.openLadder(before ?? ""), warrior, stop);
      } while (stored() !== before); // another tab's challenge must not be lost
      keep(key, view.file);
      this.news.textContent = view.news;
      await this.#standings(view);
    });
    return [field("From the arena", challenger), challenge];
  }

  async #standings(view: api.LadderView): Promise<void> {
    const { workspace } = this.visit;
    const { places, settings } = view;
    const rows = places.map(({ name, author, age, score, wins, losses, ties }, i) => [i + 1, name, author, age, scoreBar(score), wins, losses, ties]);
    const watch = (i: number, j: number): void => {
      workspace.stage({ ...hillFor(settings.rules), lineup: [i, j].map((place) => ({ language: "red", source: places[place].redcode })) });
      openArena();
    };
    const method = `${count(settings.size, "place")} ranked by ${settings.scoring}, a core of ${count(settings.rules.coreSize)}, ${count(settings.rounds, "round")} a pair, ${count(view.challenges, "challenge")} so far.`;
    fill(
      this.body,
      h(
        "div",
        { className: "card" },
        h("div", { className: "row" }, await this.#challengeForm(settings), this.#housekeeping()),
        this.news,
        table("Ladder", [">#", "Warrior", "Author", ">Age", "Score", ">Won", ">Lost", ">Tied"], rows),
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
