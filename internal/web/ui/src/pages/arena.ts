import { pinnedCells, runningNow } from "../arena/inspector";
import { type Bookmark, LiveBattle } from "../arena/live";
import { matchPanel } from "../arena/match";
import { Player } from "../arena/player";
import { postMortem } from "../arena/postmortem";
import { stage } from "../arena/stage";
import { button, type Child, choices, h } from "../dom";
import { desk } from "../editor/desk";
import { acceptDrops } from "../editor/import";
import { icon } from "../icons";
import { mostRounds } from "../setup";
import type { Visit } from "./page";

const bookmark: Bookmark = {};

function panel(title: Child, content: HTMLElement): HTMLElement {
  return h("div", { className: "panel" }, h("h2", {}, title), content);
}

/** Returns the side pane. It scrolls to the post-mortem at the end of a round, and back when the user goes on. */
function details(player: Player, match: HTMLElement, nextRound: () => unknown, until: AbortSignal): HTMLElement {
  const steppers = h(
    "span",
    { className: "controls steppers" },
    button(icon("back"), () => player.stepBack(), { ariaLabel: "One instruction back" }),
    button(icon("forward"), () => player.step(), { ariaLabel: "One instruction on" }),
  );
  const running = panel(["Running now", steppers], runningNow(player, until));
  const reveal = (target: HTMLElement): void => element.scrollTo({ top: target.offsetTop });
  const report = panel("Post-mortem", postMortem(player, nextRound, () => reveal(report), until));
  const element = h("section", { className: "details", ariaLabel: "Details" }, panel("Match", match), running, panel("Pinned cells", pinnedCells(player, until)), report);
  let wasOver = false;
  player.moved.listen(() => {
    if (wasOver && !player.isOver && element.scrollTop > running.offsetTop) reveal(running);
    wasOver = player.isOver;
  }, until);
  player.loaded.listen(() => element.scrollTo({ top: 0 }), until);
  return element;
}

export default function arena({ workspace, path, signal }: Visit): HTMLElement {
  const player = new Player(signal);
  const battle = new LiveBattle(player, bookmark);
  const watch = async (round: number): Promise<void> => {
    workspace.update({ round });
    await battle.show(workspace.setup);
    if (document.activeElement === document.body) element.querySelector<HTMLElement>(".run")?.focus();
    await player.seek(0);
    await player.play();
  };
  const side = details(player, matchPanel(workspace, battle, watch, signal), () => watch((workspace.setup.round % mostRounds) + 1), signal);

  // A phone shows one pane at a time.
  const showPane = (pane: "arena" | "code" | "details"): void => {
    element.dataset.pane = pane;
    tabs.show(pane);
  };
  const tabs = choices("Pane", [["arena", "Arena"], ["code", "Code"], ["details", "Details"]], showPane);
  const element = h("div", { className: "arena" }, tabs.element, desk(workspace, battle, signal), stage(workspace, battle, signal), side);
  showPane("arena");
  let wasPlaying = false;
  player.moved.listen(() => {
    if (player.playing && !wasPlaying) showPane("arena");
    wasPlaying = player.playing;
  }, signal);

  workspace.changed.listen(() => battle.showSoon(workspace.setup), signal);
  signal.addEventListener("abort", () => battle.mark());
  acceptDrops(workspace, signal);
  history.replaceState(null, "", "#/arena");
  const [cycle, turns] = path.map((n) => Number(n) || 0);
  battle.show(workspace.setup).then(() => (path.length > 0 ? player.goTo({ cycle, turns }) : undefined));
  return element;
}
