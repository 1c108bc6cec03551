import { timeChart } from "../arena/chart";
import { controls } from "../arena/controls";
import { DarwinDeck } from "../darwin/deck";
import { arenaView, commentary } from "../darwin/view";
import { button, field, fill, h, numberInput, select } from "../dom";
import { Editor } from "../editor/editor";
import { problemList, showProblems } from "../editor/problems";
import * as api from "../engine/api_gen";
import { RedmarsError } from "../engine/transport";
import { visitJobButton } from "../job";
import { isSource, type Language, languageOf, languages, type Source } from "../setup";
import { keep, recall } from "../storage";
import { page, type Visit } from "./page";

/** Returns an editor for the user's organism, which starts as a built-in one. There is one for each language. */
function workshop(samples: api.OrganismEntry[], changed: () => void, until: AbortSignal) {
  const original = (language: Language): string => samples.find(({ id }) => languageOf(id) === language)?.source.replace(/NAME = ".*?"/, 'NAME = "Yours"') ?? "";
  const sources = samples.map(({ id }): Source => {
    const stored = recall(`organism.${languageOf(id)}`);
    return isSource(stored) ? stored : { language: languageOf(id), source: original(languageOf(id)) };
  });
  let [open] = sources;
  const edit = (source: string): void => {
    open.source = source;
    keep(`organism.${open.language}`, open);
    changed();
  };
  const editor = new Editor(edit, until, { completesWarriors: false });
  const problems = problemList();
  const language = select(sources.map(({ language }, i) => [String(i), languages[language]]), "0", (i) => {
    open = sources[Number(i)];
    fill(problems);
    editor.open(open);
  });
  editor.open(open);
  const help = "Each turn can probe(address), kill(address) and claim(origin), and has peek, poke, here, species, arena, left and random. Only its own cells remember anything.";
  const body = h("div", { className: "stack" }, h("p", { className: "faint" }, help), h("div", { className: "row" }, field("Language", language), button("Start over", () => editor.replace(original(open.language)))), h("div", { className: "desk" }, editor.element, problems));
  return {
    element: h("details", { className: "workshop" }, h("summary", {}, "Write your own"), body),
    organism: () => api.scriptOrganism(`Yours.${open.language}`, open.source),
    showFaults: (diagnostics: api.Diagnostic[]) => showProblems(problems, editor, { diagnostics }),
  };
}

export default async function darwin({ signal }: Visit): Promise<HTMLElement> {
  const entries = await api.builtinOrganisms();
  const deck = new DarwinDeck(signal);
  const players = entries.filter(({ source }) => !source).map((entry) => ({ entry, box: h("input", { type: "checkbox", checked: true }) }));
  const yours = h("input", { type: "checkbox" });
  const enter = (): void => {
    yours.checked = true;
  };
  const own = workshop(entries.filter(({ source }) => source), enter, signal);
  const [seed, cells] = [numberInput(1, 0, Number.MAX_SAFE_INTEGER), numberInput(10000, 60, 100000)];
  const armour = select([["0", "half, up to 20"], ["20", "20, as at first"]], "0");

  const play = visitJobButton("New game", signal, async (stop) => {
    const organisms = [...players.flatMap(({ entry, box }) => (box.checked ? api.builtinOrganism(entry.id) : [])), ...(yours.checked ? [own.organism()] : [])];
    try {
      deck.load(await api.filmDarwin(organisms, { seed: seed.valueAsNumber, rules: { arena: cells.valueAsNumber, protected: Number(armour.value) } }, stop));
      own.showFaults([]);
    } catch (error) {
      if (!(error instanceof RedmarsError && error.kind === "source")) throw error;
      own.element.open = true;
      own.showFaults(error.diagnostics);
    }
  });
  play.click();
  deck.setSpeed(1000);
  const ticks = players.map(({ entry, box }) => h("label", { className: "tick", title: entry.description }, box, entry.id));
  const key = h("div", { className: "legend" }, "Bright cells are protected. White is a probe, and pink one that lost control.");
  return page(
    "Darwin",
    "Core War's ancestor, from Bell Labs in 1961. Organisms ask an umpire to probe a cell, kill what is there, or claim room for a child. Probing a protected cell hands control to its owner.",
    h(
      "div",
      { className: "card" },
      h("div", { className: "row" }, play, ticks, h("label", { className: "tick" }, yours, "yours"), field("Seed", seed), field("Cells", cells), field("Protected", armour)),
      own.element,
    ),
    h(
      "div",
      { className: "example darwin" },
      h("div", { className: "stage" }, h("div", { className: "screen" }, h("div", { className: "slot" }, arenaView(deck, signal)), key, timeChart(deck, signal)), controls(deck, signal)),
      commentary(deck, signal),
    ),
  );
}
