// The buttons and keys that move through a round.

import { attempt, button, count, field, fill, h } from "../dom";
import { icon } from "../icons";
import type { Deck } from "./deck";

/** In units of time a second. */
const speeds = [1, 3, 10, 30, 100, 300, 1000, 3000, 10000, 30000, 60000, 200000];

/** Returns the speed at which a tie takes about half a minute. */
export function speedFor(maxCycles: number): number {
  return speeds.findLast((speed) => speed <= maxCycles / 20) ?? speeds[0];
}

export function controls(deck: Deck, until: AbortSignal): HTMLElement {
  const toggle = (): unknown => (deck.playing ? deck.pause() : deck.catchUp().then(() => deck.play()));
  const jump = (time: number) => (): unknown => {
    deck.pause();
    return deck.seek(time);
  };
  const moves = [
    ["start", "Go to the start", "Home", jump(0)],
    ["back", "Step back", "ArrowLeft", () => deck.stepBack()],
    ["forward", "Step", "ArrowRight", () => deck.step()],
    ["end", "Go to the end", "End", jump(Number.MAX_SAFE_INTEGER)],
  ] as const;
  const buttons = moves.map(([name, label, key, move]) => button(icon(name), () => deck.catchUp().then(move), { className: "icon", ariaLabel: label, title: `${label} (${key})` }));
  const run = button("", toggle, { className: "primary run", title: "Run or pause (Space)" });
  const speed = h("input", { type: "range", min: "0", max: String(speeds.length - 1), ariaLabel: "Speed" });
  speed.oninput = () => deck.setSpeed(speeds[speed.valueAsNumber]);
  const [rate, clock] = [h("span", { className: "rate" }), h("span", { className: "clock push", role: "timer" })];

  let wasPlaying: boolean | undefined;
  const show = (): void => {
    const { now, end, playing, words } = deck;
    if (playing !== wasPlaying) fill(run, icon(playing ? "pause" : "play"), playing ? "Pause" : "Run");
    wasPlaying = playing;
    for (const control of [run, ...buttons]) control.disabled = end === 0;
    speed.value = String(speeds.indexOf(deck.speed));
    rate.textContent = `${count(deck.speed)}/s`;
    speed.ariaValueText = `${count(deck.speed, words.unit)} a second`;
    clock.textContent = end > 0 ? `${words.unit} ${count(now)} of ${count(end)}` : "";
  };
  const onKey = (event: KeyboardEvent): void => {
    const target = event.target as Element;
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      attempt(toggle); // also while the button still waits for an error to be mended
    }
    if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey || target.closest("input, select, textarea, dialog, .cm-editor")) return;
    const pressed = event.key === " " && !target.closest("button, summary") ? run : buttons[moves.findIndex((move) => move[2] === event.key)];
    if (!pressed) return;
    event.preventDefault();
    pressed.click();
  };
  document.addEventListener("keydown", onKey, { signal: until });
  deck.moved.listen(show, until);
  show();
  return h("div", { className: "controls row" }, h("div", { className: "row" }, run, buttons), h("div", { className: "row" }, field("Speed", speed), rate), clock);
}
