// The score of many rounds, any of which can be watched.

import { button, count, field, fill, h, numberInput, table } from "../dom";
import * as api from "../engine/api_gen";
import { visitJobButton } from "../job";
import { badge, colourOf, css } from "../palette";
import { loadOptions, mostRounds, warriorOf } from "../setup";
import type { Workspace } from "../workspace";
import type { LiveBattle } from "./live";

/** Returns a square for each round, with its winner's number. They are one stop for Tab, and arrows move among them. */
function roundStrip({ survivors, warriors }: api.Scorecard, watch: (round: number) => unknown): HTMLElement {
  const squares = survivors.map((alive, i) => {
    const title = `Round ${i + 1}: ${alive.length === 1 ? `${warriors[alive[0]].name} wins` : alive.length > 1 ? "a tie" : "no survivor"}`;
    const style = alive.length === 1 ? { background: css(colourOf(alive[0])), color: "#000" } : undefined;
    return button(alive.length === 1 ? alive[0] + 1 : "·", () => watch(i + 1), { title, ariaLabel: title, style, tabIndex: i === 0 ? 0 : -1 });
  });
  const onkeydown = (event: KeyboardEvent): void => {
    const shift = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!shift) return;
    event.preventDefault();
    squares[squares.indexOf(event.target as HTMLButtonElement) + shift]?.focus();
  };
  return h("div", { className: "rounds", role: "toolbar", ariaLabel: "Watch a round", onkeydown }, squares);
}

export function matchPanel(workspace: Workspace, battle: LiveBattle, watch: (round: number) => unknown, until: AbortSignal): HTMLElement {
  const result = h("div", { className: "stack" });
  const rounds = numberInput(workspace.setup.rounds, 1, mostRounds, (value) => workspace.update({ rounds: value }));
  let scored = "";
  const play = visitJobButton("Play match", until, async (stop) => {
    const { setup } = workspace;
    await battle.show(setup);
    if (battle.checks.some(({ listing }) => !listing)) throw new Error(battle.fault);
    const [asked, options] = [battle.matchKey, await loadOptions(setup)];
    const card = await api.scoreRounds(setup.lineup.map((draft) => warriorOf(draft, options)), { rounds: setup.rounds, seed: setup.seed }, stop);
    if (asked !== battle.matchKey) return;
    scored = asked;
    const rows = card.warriors.map(({ name, wins, losses, ties, score }, i) => [badge(i, name), wins, losses, ties, score]);
    const method = h("p", { className: "faint" }, `${count(card.rounds, "round")}, seed ${card.seed}. Choose one to watch it.`);
    fill(result, table("Match", ["Warrior", ">Won", ">Lost", ">Tied", ">Score"], rows), roundStrip(card, watch), method);
  });
  battle.checked.listen(() => scored !== battle.matchKey && fill(result), until);
  return h("div", { className: "stack" }, h("div", { className: "row" }, play, field("Rounds", rounds)), result);
}
