import { pinnedCells, runningNow } from "../arena/inspector";
import { LiveBattle } from "../arena/live";
import { matchPanel } from "../arena/match";
import { Player } from "../arena/player";
import { postMortem } from "../arena/postmortem";
import { stage } from "../arena/stage";
import { choices, h } from "../dom";
import { desk } from "../editor/desk";
import { acceptDrops } from "../editor/import";
import { mostRounds } from "../setup";
import type { Visit } from "./page";

export default function arena({ workspace, path, signal }: Visit): HTMLElement {
  const player = new Player(signal);
  const battle = new LiveBattle(player);
  const watchNextRound = async (): Promise<void> => {
    workspace.update({ round: (workspace.setup.round % mostRounds) + 1 });
    await battle.show(workspace.setup);
    showPane("arena");
    await player.play();
  };
  const panel = (title: string, content: HTMLElement): HTMLElement => h("div", { className: "panel" }, h("h2", {}, title), content);
  const details = h(
    "section",
    { className: "details", ariaLabel: "Details" },
    panel("Match", matchPanel(workspace, signal)),
    panel("Post-mortem", postMortem(player, watchNextRound, signal)),
    panel("Running now", runningNow(player, signal)),
    panel("Pinned cells", pinnedCells(player, signal)),
  );

  // A phone shows one pane at a time.
  const showPane = (pane: "arena" | "code" | "details"): void => {
    element.dataset.pane = pane;
    tabs.show(pane);
  };
  const tabs = choices("Pane", [["arena", "Arena"], ["code", "Code"], ["details", "Details"]], showPane);
  const element = h("div", { className: "arena" }, desk(workspace, battle, signal), stage(workspace, battle, signal), details, tabs.element);
  showPane("arena");
  let wasPlaying = false;
  player.moved.listen(() => {
    if (player.playing && !wasPlaying) showPane("arena");
    wasPlaying = player.playing;
  }, signal);

  workspace.changed.listen(() => battle.showSoon(workspace.setup), signal);
  acceptDrops(workspace, signal);
  history.replaceState(null, "", "#/arena");
  battle.show(workspace.setup).then(() => player.seek(Number(path[0]) || 0));
  return element;
}
