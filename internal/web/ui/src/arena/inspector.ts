// What each warrior runs next, and the pinned cells.

import { button, count, fill, h } from "../dom";
import { swatch } from "../palette";
import { describeCell, named } from "./cell";
import type { Deck } from "./deck";
import type { Frame } from "./frame";
import type { Player } from "./player";

/** Nobody reads faster, and the core needs the time. */
const refreshMs = 150;

function listing(frame: Frame, warrior: number): HTMLElement {
  const queue = frame.queues[warrior];
  const reach = frame.queues.length > 3 ? [0, 1] : [-1, 0, 1, 2];
  const lines = reach.map((offset) => {
    const address = frame.geometry.along(queue.at(0), offset);
    const part = frame.parts[frame.part[address]];
    return h(
      "div",
      { className: offset !== 0 ? "" : frame.turn === warrior ? "next turn" : "next" },
      h("span", { className: "faint" }, frame.geometry.formatAddress(address)),
      h("span", {}, frame.instruction(address)),
      h("span", { className: "faint" }, part.warrior === warrior ? part.label : part.warrior >= 0 && [swatch(part.warrior), " ", part.label]),
    );
  });
  const state = queue.length > 0 ? count(queue.length, "process", "processes") : "eliminated";
  return h(
    "div",
    { className: "runner" },
    h("div", { className: "row" }, named(frame, warrior), h("span", { className: "faint push" }, state)),
    queue.length > 0 && h("div", { className: "listing" }, lines),
  );
}

/** Calls back when a deck has moved, but only now and then while it plays. */
export function follow(deck: Deck, show: () => void, until: AbortSignal): void {
  let shown = 0;
  const throttled = (): void => {
    if (deck.playing && performance.now() - shown < refreshMs) return;
    shown = performance.now();
    show();
  };
  deck.moved.listen(throttled, until);
  show();
}

export function runningNow(player: Player, until: AbortSignal): HTMLElement {
  const element = h("div", { className: "stack", role: "group", ariaLabel: "Running now" });
  follow(player, () => fill(element, player.frame?.queues.map((_, warrior) => listing(player.frame as Frame, warrior))), until);
  return element;
}

export function pinnedCells(player: Player, until: AbortSignal): HTMLElement {
  const element = h("div", { className: "stack", role: "group", ariaLabel: "Pinned cells" });
  // The buttons stay while their cells change, so that they can be pressed in a running battle.
  let bodies = new Map<number, HTMLElement>();
  const rebuild = (): void => {
    bodies = new Map([...player.pins].map((address) => [address, h("div")]));
    const unpin = (address: number) => button("×", () => player.togglePin(address), { className: "quiet icon", ariaLabel: `Unpin ${address}` });
    const cards = [...bodies].map(([address, body]) => h("div", { className: "pin" }, body, unpin(address)));
    fill(element, cards.length > 0 ? cards : h("p", { className: "faint" }, "Click a cell of the core to keep an eye on it."));
  };
  const show = (): void => {
    if (String([...bodies.keys()]) !== String([...player.pins])) rebuild();
    for (const [address, body] of bodies) fill(body, player.frame && describeCell(player.frame, address));
  };
  rebuild();
  follow(player, show, until);
  return element;
}
