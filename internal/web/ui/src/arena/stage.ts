// The screen of the arena: one of three views of the battle, and the means to move through it.

import { button, choices, dialog, fetched, field, fill, h, numberInput, toast } from "../dom";
import * as api from "../engine/api_gen";
import { writeLink } from "../link";
import { rulesButton } from "../rules";
import { librarySource, mostRounds, rulesOf } from "../setup";
import type { Workspace } from "../workspace";
import { timeChart } from "./chart";
import { controls } from "./controls";
import { coreView } from "./core";
import type { LiveBattle } from "./live";
import type { Player } from "./player";
import { outcomeBanner } from "./postmortem";

type View = (player: Player, until: AbortSignal) => HTMLElement | Promise<HTMLElement>;

const views: Record<"core" | "solid" | "avatars", View> = {
  core: coreView,
  solid: async (player, until) => (await fetched(import("../scene/views"))).solidView(player, until),
  avatars: async (player, until) => (await fetched(import("../scene/views"))).avatarView(player, until),
};

async function share(workspace: Workspace, player: Player): Promise<void> {
  const link = h("input", { readOnly: true, ariaLabel: "Link", value: await writeLink({ setup: workspace.setup, ...player.moment }) });
  const copy = async (): Promise<void> => {
    link.select();
    await navigator.clipboard.writeText(link.value);
    toast("The link is on the clipboard.");
  };
  const explanation = h("p", {}, "The link holds the warriors' sources, the rules, the seed, the round and this moment.");
  dialog("Share this battle", explanation, link, navigator.clipboard && h("div", {}, button("Copy", copy, { className: "primary" })));
  link.select();
}

async function useLibrary(workspace: Workspace): Promise<void> {
  const { preset, changes } = workspace.setup;
  const ids = await api.libraryFor(await rulesOf(workspace.setup));
  if (ids.length === 0) throw new Error("The library has no warrior for these rules.");
  workspace.stage({ preset, changes, lineup: await Promise.all([ids[0], ids[ids.length - 1]].map(librarySource)) });
}

/** Offers the hill that a faulty warrior's first line names. */
function rulesOffer(workspace: Workspace, { checks, setup }: LiveBattle): HTMLElement | undefined {
  const faulty = setup?.lineup[checks.findIndex(({ listing }) => !listing)];
  const preset = faulty?.source.match(/^;redcode-?(94x|lp|tiny|nano)\b/im)?.[1].toLowerCase();
  return preset && preset !== setup?.preset ? button(`Switch to the ${preset} rules`, () => workspace.update({ preset, changes: {} })) : undefined;
}

function settings(workspace: Workspace, until: AbortSignal): HTMLElement[] {
  const seed = numberInput(workspace.setup.seed, 0, Number.MAX_SAFE_INTEGER, (value) => workspace.update({ seed: value }));
  const round = numberInput(workspace.setup.round, 1, mostRounds, (value) => workspace.update({ round: value }));
  workspace.changed.listen(() => {
    seed.value = String(workspace.setup.seed);
    round.value = String(workspace.setup.round);
  }, until);
  return [rulesButton(workspace, until), field("Seed", seed), field("Round", round)];
}

function legend(): HTMLElement {
  const entries = { process: "process", ran: "was run", code: "code", bomb: "bomb", nudged: "field changed" };
  return h("div", { className: "legend" }, Object.entries(entries).map(([shape, meaning]) => h("span", {}, h("i", { className: shape }), meaning)));
}

export function stage(workspace: Workspace, battle: LiveBattle, until: AbortSignal): HTMLElement {
  const { player } = battle;
  const slot = h("div", { className: "slot" });
  const key = legend();
  let viewing = new AbortController();
  const open = async (name: keyof typeof views): Promise<void> => {
    viewing.abort();
    viewing = new AbortController();
    const signal = AbortSignal.any([viewing.signal, until]);
    const view = await views[name](player, signal);
    if (signal.aborted) return;
    fill(slot, view);
    key.hidden = name !== "core";
  };
  open("core");
  const switcher = choices("View", [["core", "Core"], ["solid", "3D"], ["avatars", "Avatars"]], open);

  const notice = h("div", { className: "notice", role: "alert", hidden: true });
  battle.checked.listen(() => {
    notice.hidden = !battle.fault;
    const noneFits = battle.checks.length > 0 && battle.checks.every(({ listing }) => !listing);
    fill(notice, h("p", {}, battle.fault), rulesOffer(workspace, battle), noneFits && button("Use library warriors for these rules", () => useLibrary(workspace)));
  }, until);

  return h(
    "section",
    { className: "stage", ariaLabel: "Arena" },
    h("div", { className: "row toolbar" }, switcher.element, button("Share", () => share(workspace, player), { className: "share" }), h("div", { className: "row settings" }, settings(workspace, until))),
    h("div", { className: "screen" }, slot, notice, outcomeBanner(player, until), key, timeChart(player, until)),
    controls(player, until),
  );
}
