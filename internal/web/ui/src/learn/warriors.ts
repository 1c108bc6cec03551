// The encyclopedia of the library, and the Hall of Fame.

import { button, type Child, fill, h, table } from "../dom";
import { importReference } from "../editor/import";
import { encyclopedia, entryMatches } from "../encyclopedia";
import type { Classic, LibraryEntry } from "../engine/api_gen";
import { isStatic } from "../engine/transport";
import { openArena, type Visit } from "../pages/page";
import { hillOf, librarySource } from "../setup";

export async function library({ workspace }: Visit): Promise<Child> {
  const { warriors, families } = await encyclopedia();
  const nameOf = (id: string): string => warriors.find((entry) => entry.id === id)?.name ?? id;
  const card = ({ id, name, rules, length, strategy, results }: LibraryEntry): HTMLElement => {
    const opponents = Object.keys(results.against).sort((a, b) => results.against[b] - results.against[a]);
    const duel = (other: string) => async (): Promise<void> => {
      workspace.stage({ ...hillOf(results.rules), lineup: await Promise.all([id, other].map(librarySource)) });
      openArena();
    };
    const add = async (): Promise<void> => {
      workspace.add(await librarySource(id));
      openArena();
    };
    const against = (label: string, other?: string): Child =>
      other && h("p", {}, `${label} against `, button(nameOf(other), duel(other), { className: "link", title: "Watch this duel" }), ` (${Math.round(results.against[other])})`);
    return h(
      "div",
      { className: "card" },
      h("div", { className: "row" }, h("b", {}, name), h("span", { className: "faint push" }, `${rules} · length ${length}`)),
      h("p", { className: "faint" }, strategy.join(" ")),
      against("Best", opponents[0]),
      against("Worst", opponents.at(-1)),
      h("div", { className: "row" }, button("Add to the arena", add, { ariaLabel: `Add ${name} to the arena` }), h("span", { className: "faint push" }, `Ranks ${results.rank} of ${opponents.length + 1}`)),
    );
  };
  const body = h("div", { className: "stack" });
  const search = h("input", { type: "search", placeholder: "Search by name, family or strategy", ariaLabel: "Search", oninput: () => list() });
  const list = (): void => {
    const sections = families.flatMap(({ name, history }) => {
      const members = warriors.filter((entry) => entry.family === name && entryMatches(search.value, entry));
      return members.length === 0 ? [] : [h("h2", {}, name[0].toUpperCase() + name.slice(1)), h("p", {}, history), h("div", { className: "entries" }, members.map(card))];
    });
    fill(body, sections.length > 0 ? sections : h("p", { className: "faint" }, "Nothing matches."));
  };
  list();
  const method = "The warriors that come with redmars, by family. Scores are points per 100 rounds, from a round robin of those for the same rules.";
  return [h("h1", {}, "Encyclopedia"), h("p", {}, method), search, body];
}

export async function hallOfFame({ workspace }: Visit): Promise<Child> {
  const add = ({ id, name }: Classic): Child => {
    const fetchIt = async (): Promise<void> => {
      await importReference(workspace, `classic:${id}`);
      openArena();
    };
    return !isStatic && button("Add", fetchIt, { ariaLabel: `Add ${name} to the arena` });
  };
  const rows = (await encyclopedia()).classics.map((classic) => [classic.year, h("a", { href: classic.url, rel: "noreferrer", target: "_blank" }, classic.name), classic.author, add(classic)]);
  const how = isStatic ? "To play one, save it from its link and drop the file on the arena." : "Add fetches one into the arena.";
  return [
    h("h1", {}, "Hall of Fame"),
    h("p", {}, `Warriors that shaped the game. They belong to their authors, and live in public archives. ${how}`),
    h("div", { className: "card" }, table("Hall of Fame", ["Year", "Warrior", "Author", ""], rows)),
  ];
}
