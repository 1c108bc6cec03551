// The explanation of a round, shown once it has been watched to its end.

import { attempt, button, type Child, count, fill, h, table } from "../dom";
import type * as api from "../engine/api_gen";
import { named } from "./cell";
import type { Frame } from "./frame";
import type { Player } from "./player";

const endingCycles = 40;
const endingSpeed = 10;

const causes: Record<string, string> = {
  dividedByZero: "a division by zero",
  ownCode: "its own code",
  enemyCode: "enemy code",
  emptyCore: "empty core",
};

const symptoms: Record<string, string> = {
  tie: "It was alive at the end, but so was another.",
  suicide: "It died although no enemy had touched its code.",
  converted: "It spent its time running an enemy's code.",
  early: "It died early, perhaps before it had got going.",
  late: "It lasted a while, and was worn down.",
};

/** Shows a moment slowly, from a little before it, with the cell concerned pinned. */
async function replay(player: Player, cycle: number, address?: number): Promise<void> {
  if (address !== undefined) player.pins.add(address);
  player.slowTo(endingSpeed);
  await player.seek(cycle - endingCycles);
  await player.play();
}

function killingBlow(frame: Frame, { warrior, cycle, cause, cell, write, around }: api.Death): Child {
  const place = (address: number): string => frame.geometry.formatAddress(address);
  const lines = around.map(({ address, instruction, origin }) =>
    h("div", { className: address === cell.address ? "next" : "" }, h("span", { className: "faint" }, place(address)), h("span", {}, instruction), h("span", { className: "faint" }, origin?.label)),
  );
  return [
    h("h3", {}, "Killing blow"),
    h("p", {}, named(frame, warrior), ` died of ${causes[cause]} in cycle ${count(cycle)}.`),
    h("div", { className: "listing" }, lines),
    write && h("p", {}, named(frame, write.warrior), ` wrote it in cycle ${count(write.cycle)}, with `, h("code", {}, write.by.instruction), ` at ${place(write.by.address)}.`),
  ];
}

function fate(frame: Frame, w: api.WarriorReport, warrior: number): HTMLElement {
  const deaths = Object.entries(w.deaths).flatMap(([cause, n]) => (n > 0 ? `${count(n)} to ${causes[cause]}` : []));
  const changed = w.code.filter((line) => line.final !== line.original);
  const rows = changed.map((line) => [h("code", {}, line.label), [h("del", { className: "mono faint" }, line.original), h("div", { className: "mono" }, line.final)], line.write && line.write.warrior + 1]);
  return h(
    "details",
    {},
    h("summary", {}, named(frame, warrior), h("span", { className: "faint" }, w.alive ? " alive" : ` died in cycle ${count(w.diedAt)}`)),
    h(
      "div",
      { className: "stack" },
      w.symptom && h("p", {}, symptoms[w.symptom]),
      h("p", {}, `It peaked at ${count(w.peakProcesses, "process", "processes")}`, deaths.length > 0 ? `, and lost ${deaths.join(", ")}.` : "."),
      w.foreignSteps > 0 && h("p", {}, `It ran ${count(w.foreignSteps, "step")} of enemy code, from cycle ${count(w.foreignFirst)}.`),
      h("p", {}, `Intact: ${w.codeIntact} of its ${count(w.code.length, "line")}.`),
      rows.length > 0 && table("Changed lines", ["Line", "Was, and is", ">By"], rows),
    ),
  );
}

/** Returns a report's summary, with the outcome in bold. */
export function summaryOf({ summary }: api.Report): HTMLElement {
  const [, outcome, rest] = summary.match(/^(.*?\d\.(?= )|)(.*)$/s) ?? [];
  return h("p", {}, h("b", {}, outcome), rest);
}

function explain(player: Player, frame: Frame, report: api.Report, nextRound: () => void): Child {
  const timeline = report.timeline.map(({ cycle, address, text }) =>
    h("li", {}, button(count(cycle), () => replay(player, cycle, address), { className: "link", title: "Replay this moment" }), h("span", {}, text)),
  );
  const ending = button("Replay the ending", () => replay(player, frame.index.cycles, report.killingBlow?.cell.address));
  return [
    summaryOf(report),
    h("div", { className: "row" }, ending, button("Next round", nextRound)),
    report.killingBlow && killingBlow(frame, report.killingBlow),
    timeline.length > 0 && [h("h3", {}, "Turning points"), h("ol", { className: "timeline" }, timeline)],
    report.warriors.map((w, warrior) => fate(frame, w, warrior)),
  ];
}

export function postMortem(player: Player, nextRound: () => unknown, shown: () => void, until: AbortSignal): HTMLElement {
  const element = h("div", { className: "stack", role: "region", ariaLabel: "Post-mortem" });
  let explained: Frame | undefined;
  const reset = (): void => fill(element, h("p", { className: "faint" }, "When the round is over, this tells who died of what."));
  const show = async (): Promise<void> => {
    const { frame } = player;
    if (!frame || !player.isOver || explained === frame) return;
    explained = frame;
    const report = await player.report();
    if (!report || player.frame !== frame) return;
    fill(element, explain(player, frame, report, nextRound));
    shown();
  };
  reset();
  player.loaded.listen(reset, until);
  player.moved.listen(() => player.isOver && attempt(show), until);
  return element;
}

/** Returns a line that announces the outcome while the round is at its end. */
export function outcomeBanner(player: Player, until: AbortSignal): HTMLElement {
  const element = h("div", { className: "outcome", role: "status" });
  const show = (): void => {
    const { frame } = player;
    if (!frame || !player.isOver) return void (element.firstChild && fill(element));
    const alive = frame.queues.flatMap((queue, warrior) => (queue.length > 0 ? named(frame, warrior) : []));
    if (alive.length === 1) fill(element, alive, frame.queues.length > 1 ? " wins" : " survives");
    else fill(element, alive.length > 1 ? `A tie between ${count(alive.length, "warrior")}` : "No survivor");
  };
  player.moved.listen(show, until);
  return element;
}
