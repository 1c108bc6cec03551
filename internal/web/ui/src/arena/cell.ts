// What is known of a cell, in words.

import { type Child, count, h } from "../dom";
import { badge } from "../palette";
import type { Frame } from "./frame";

export function named(frame: Frame, warrior: number): HTMLElement {
  return badge(warrior, frame.listings[warrior].name);
}

export function describeCell(frame: Frame, address: number): HTMLElement {
  const line = (...words: Child[]): HTMLElement => h("div", {}, words);
  const part = frame.parts[frame.part[address]];
  const [writer, runner] = [frame.writer[address] - 1, frame.runner[address] - 1];
  const waiting = frame.queues.map((queue, warrior) => {
    let here = 0;
    for (let i = 0; i < queue.length; i++) if (queue.at(i) === address) here++;
    return here > 0 && line(count(here, "process", "processes"), " of ", named(frame, warrior));
  });
  return h(
    "div",
    { className: "cell" },
    h("div", { className: "mono" }, h("span", { className: "faint" }, frame.geometry.formatAddress(address), " "), h("b", {}, frame.instruction(address))),
    part.warrior >= 0 && line("Line ", h("code", {}, part.label), " of ", named(frame, part.warrior)),
    frame.writtenAt[address] > 0 &&
      line("Written by ", named(frame, writer), ` in cycle ${count(frame.writtenAt[address])}, from ${frame.geometry.formatAddress(frame.writtenFrom[address])}`),
    runner >= 0 && line("Run by ", named(frame, runner), ` in cycle ${count(frame.ranAt[address])}`),
    waiting,
  );
}
