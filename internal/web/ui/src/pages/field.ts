// Chooses warriors from the arena and the library, for a page that takes many.

import { button, fill, h, messageOf } from "../dom";
import { encyclopedia } from "../encyclopedia";
import * as api from "../engine/api_gen";
import { librarySource, rulesOf, type Source, warriorOf } from "../setup";
import { Latest } from "../signal";
import type { Visit } from "./page";

export interface Entrant {
  isOwn: boolean;
  warrior(options: api.LoadOptions): api.Warrior;
  source(): Promise<Source>;
}

export interface Field {
  element: HTMLElement;
  chosen(): Entrant[];
}

/** The ticks that the user has set or played, for each kind of field. */
const remembered = { full: new Map<string, boolean>(), few: new Map<string, boolean>() };

/** Returns a field in which the arena's warriors are ticked, and the library's if it starts full. */
export async function fieldPicker({ workspace, signal }: Visit, startsFull: boolean): Promise<Field> {
  const element = h("div", { className: "stack" });
  const latest = new Latest();
  let boxes = new Map<HTMLInputElement, Entrant>();
  const choices = remembered[startsFull ? "full" : "few"];
  const tick = (key: string, name: string, usually: boolean, entrant: Entrant): HTMLElement => {
    const box = h("input", { type: "checkbox", checked: choices.get(key) ?? usually, onchange: () => choices.set(key, box.checked) });
    boxes.set(box, entrant);
    return h("label", { className: "tick" }, box, name);
  };
  const tickLibrary = (checked: boolean) => (): void => {
    for (const [box, { isOwn }] of boxes) if (!isOwn && box.checked !== checked) box.click();
  };
  const list = async (): Promise<void> => {
    const isLatest = latest.begin();
    const rules = await rulesOf(workspace.setup);
    const [{ warriors }, suited, starters, entrants] = await Promise.all([encyclopedia(), api.libraryFor(rules), api.ladderStarters(rules), workspace.entrants(rules)]);
    if (!isLatest()) return;
    boxes = new Map();
    const { lineup } = workspace.setup;
    const own = entrants.map(({ draft, name }) =>
      tick(draft.id, name, lineup.includes(draft), { isOwn: true, warrior: (options) => warriorOf(draft, options), source: async () => draft }),
    );
    const isTwin = (name: string): boolean => entrants.some((entrant) => entrant.name === name && lineup.includes(entrant.draft));
    const library = warriors
      .filter(({ id }) => suited.includes(id))
      .map(({ id, name }) => tick(id, name, !isTwin(name) && (startsFull || starters.includes(id)), { isOwn: false, warrior: (options) => api.library(id, options), source: () => librarySource(id) }));
    const faulty = lineup.filter((draft) => !entrants.some((entrant) => entrant.draft === draft)).map(({ name }) => name);
    fill(
      element,
      h("h3", {}, "Yours, and those in the arena"),
      h("div", { className: "row" }, own, faulty.length > 0 && h("span", { className: "error" }, `With errors under these rules: ${faulty.join(", ")}`)),
      h("div", { className: "row" }, h("h3", {}, "From the library"), button("all", tickLibrary(true), { className: "link" }), button("none", tickLibrary(false), { className: "link" })),
      h("div", { className: "row" }, library),
    );
  };
  const refresh = (): Promise<void> => list().catch((error) => fill(element, h("p", { className: "error", role: "alert" }, messageOf(error))));
  workspace.changed.listen(refresh, signal);
  await refresh();
  const chosen = (): Entrant[] => {
    for (const box of boxes.keys()) box.dispatchEvent(new Event("change")); // a field that has played stays, whatever the arena holds next
    return [...boxes].flatMap(([box, entrant]) => (box.checked ? entrant : []));
  };
  return { element, chosen };
}
