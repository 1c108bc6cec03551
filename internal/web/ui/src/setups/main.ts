// The Setups page: set up an Algorithmic Games match, play in it, and watch its replay.

import "../style/base.css";
import "./setups.css";
import { attempt, button, type Child, fileButton, fill, h, messageOf } from "../dom";
import { masthead } from "../masthead";
import { type Catalogue, call } from "./api";
import { SetupForm } from "./form";
import { play } from "./game";
import { readResult, resultView } from "./result";

const stage = h("section", { className: "card stage", ariaLabel: "Match" });
let running: AbortController | undefined;

function note(text: string): HTMLElement {
  return h("p", { className: "faint empty", role: "status" }, text);
}

function reveal(): void {
  stage.scrollIntoView({ block: "nearest" });
}

/** Ends any match that is being played, and shows something else. */
function show(...content: Child[]): void {
  running?.abort();
  running = undefined;
  fill(stage, content);
  reveal();
}

async function start({ arena, setup }: SetupForm): Promise<void> {
  const seats = h("div", { className: "stack seats" }, note("Playing…"));
  const stop = button("Stop", () => show(note("The match was stopped.")), { className: "push" });
  show(h("div", { className: "row" }, h("h2", {}, arena.name), stop), seats);
  running = new AbortController();
  const { signal } = running;

  // A frame that is moved loads again, so those that stay are left alone.
  const showFrames = (frames: HTMLElement[]): void => {
    for (const old of [...seats.children]) if (!frames.includes(old as HTMLElement)) old.remove();
    seats.append(...frames.filter((frame) => !frame.isConnected));
    reveal();
  };
  try {
    const result = await play(setup, signal, showFrames);
    running = undefined;
    show(resultView(arena, result));
  } catch (error) {
    if (!signal.aborted) show(h("p", { className: "error", role: "alert" }, `The match was not played: ${messageOf(error)}`));
  }
}

async function main(): Promise<void> {
  const intro = "Arenas and participants of Algorithmic Games. Choose who plays, take a seat yourself, or write a script.";
  const page = h("main", { className: "page" }, h("header", {}, h("h1", {}, "Setups"), h("p", {}, intro)));
  document.body.append(masthead("setups", "../"), page);
  const catalogue = await call<Catalogue>("arenas");
  const setup = new SetupForm(catalogue);
  const open = fileButton("Open a result…", false, async ([file]) => {
    const result = await readResult(file);
    const arena = [setup.arena, ...catalogue.arenas].find(({ name }) => name === (result.arena ?? name));
    if (!arena) throw new Error(`${file.name} is from ${result.arena}: start the server with --arena and its folder.`);
    show(resultView(arena, result));
  });
  const actions = h("div", { className: "row actions" }, h("button", { className: "primary" }, "Play"), open);
  const more = h("p", { className: "faint" }, "To add your own, start the server with ", h("code", {}, "--arena"), " and ", h("code", {}, "--participant"), ".");
  const form = h("form", { className: "stack" }, setup.element, more, actions);
  form.onsubmit = (event) => {
    event.preventDefault();
    start(setup);
  };
  show(note("Press Play, and the match appears here."));
  page.append(h("div", { className: "setups" }, form, stage));
  addEventListener("pagehide", () => running?.abort());
}

attempt(main);
