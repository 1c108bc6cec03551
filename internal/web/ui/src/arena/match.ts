// The score of many rounds.

import { count, field, fill, h, numberInput, table } from "../dom";
import * as api from "../engine/api_gen";
import { jobButton } from "../job";
import { badge } from "../palette";
import { loadOptions, mostRounds, warriorOf } from "../setup";
import type { Workspace } from "../workspace";

export function matchPanel(workspace: Workspace, until: AbortSignal): HTMLElement {
  const result = h("div", { className: "stack" });
  const rounds = numberInput(workspace.setup.rounds, 1, mostRounds, (value) => workspace.update({ rounds: value }));
  // Watching another round leaves the match as it is.
  const identity = (): string => JSON.stringify({ ...workspace.setup, round: 0, lineup: workspace.setup.lineup.map((draft) => draft.source) });
  let scored = "";
  const play = jobButton("Play match", until, async (signal) => {
    const [{ setup }, asked] = [workspace, identity()];
    const options = await loadOptions(setup);
    const match = await api.match(setup.lineup.map((draft) => warriorOf(draft, options)), { rounds: setup.rounds, seed: setup.seed }, signal);
    if (asked !== identity()) return;
    scored = asked;
    const rows = match.warriors.map(({ name, wins, losses, ties, score }, i) => [badge(i, name), wins, losses, ties, score]);
    fill(result, table("Match", ["Warrior", ">Won", ">Lost", ">Tied", ">Score"], rows), h("p", { className: "faint" }, `${count(match.rounds, "round")}, seed ${match.seed}`));
  });
  workspace.changed.listen(() => scored !== identity() && fill(result), until);
  return h("div", { className: "stack" }, h("div", { className: "row" }, play, field("Rounds", rounds)), result);
}
