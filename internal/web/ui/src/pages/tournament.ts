import { count, field, fill, h, numberInput, table } from "../dom";
import * as api from "../engine/api_gen";
import { jobButton } from "../job";
import { rulesButton } from "../rules";
import { describeHill, mostRounds, rulesOf } from "../setup";
import { fieldPicker } from "./field";
import { matrix, scoreBar } from "./matrix";
import { openArena, page, type Visit } from "./page";

// The last result and its settings are still here after one of its duels has been watched.
const results = h("div", { className: "stack results" });
let boxes: HTMLInputElement[] | undefined;

export default async function tournament(visit: Visit): Promise<HTMLElement> {
  const { workspace, signal } = visit;
  const picker = await fieldPicker(visit, false);
  boxes ??= [numberInput(workspace.setup.rounds, 1, mostRounds), numberInput(workspace.setup.seed, 0, Number.MAX_SAFE_INTEGER)];
  const [roundsBox, seedBox] = boxes;

  const run = jobButton("Play tournament", signal, async (stop) => {
    const [entrants, rounds, seed] = [picker.chosen(), roundsBox.valueAsNumber, seedBox.valueAsNumber];
    const { preset, changes } = workspace.setup;
    const rules = await rulesOf({ preset, changes });
    const standings = await api.roundRobin(entrants.map((entrant) => entrant.warrior({ rules, rounds })), { rounds, seed }, stop);
    const watch = async (i: number, j: number): Promise<void> => {
      const pair = [Math.min(i, j), Math.max(i, j)]; // in the order that they played
      workspace.stage({ preset, changes, seed, rounds, lineup: await Promise.all(pair.map((index) => entrants[index].source())) });
      openArena();
    };
    const rows = standings.ranking.map((i, rank) => {
      const { name, score, margin, wins, losses, ties } = standings.warriors[i];
      return [rank + 1, entrants[i].isOwn ? h("b", {}, name) : name, scoreBar(score), `±${margin.toFixed(1)}`, wins, losses, ties];
    });
    const method = `Points per 100 rounds, with their 95% margin. Rules ${describeHill({ preset, changes })}, ${count(rounds, "round")} a pair, seed ${seed}.`;
    fill(
      results,
      h("div", { className: "card" }, h("h2", {}, "Ranking"), h("p", { className: "faint" }, method), table("Ranking", [">#", "Warrior", "Score", ">Margin", ">Won", ">Lost", ">Tied"], rows)),
      matrix(standings.warriors.map(({ name }) => name), standings.matrix, standings.ranking, watch),
    );
  });
  const settings = h("div", { className: "row" }, run, rulesButton(workspace, signal), field("Rounds a pair", roundsBox), field("Seed", seedBox));
  return page("Tournament", "Every warrior meets every other. A win scores 3 and a tie 1.", h("div", { className: "card" }, picker.element, settings), results);
}
