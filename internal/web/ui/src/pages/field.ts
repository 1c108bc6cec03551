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

/** Returns a field in which the arena's warriors are ticked, and the library's if it starts full. */
export async function fieldPicker({ workspace, signal }: Visit, startsFull: boolean): Promise<Field> {
  const element = h("div", { className: "stack" });
  const latest = new Latest();
  let boxes = new Map<HTMLInputElement, Entrant>();
  const tick = (name: string, checked: boolean, entrant: Entrant): HTMLElement => {
    const box = h("input", { type: "checkbox", checked });
    boxes.set(box, entrant);
    return h("label", { className: "tick" }, box, name);
  };
  const tickLibrary = (checked: boolean) => (): void => {
    for (const [box, { isOwn }] of boxes) if (!isOwn) box.checked = checked;
  };
  const list = async (): Promise<void> => {
    const isLatest = latest.begin();
    const rules = await rulesOf(workspace.setup);
    const [{ warriors }, suited, names] = await Promise.all([encyclopedia(), api.libraryFor(rules), workspace.names(rules)]);
    if (!isLatest()) return;
    boxes = new Map();
    const own = workspace.setup.lineup.flatMap((draft, i) =>
      names[i] === undefined ? [] : tick(names[i], true, { isOwn: true, warrior: (options) => warriorOf(draft, options), source: async () => draft }),
    );
    const entries = warriors.filter(({ id }) => suited.includes(id));
    const starters = await api.ladderStarters(rules);
    const library = entries.map(({ id, name }) =>
      tick(name, !names.includes(name) && (startsFull || starters.includes(id)), { isOwn: false, warrior: (options) => api.library(id, options), source: () => librarySource(id) }),
    );
    const left = names.length - own.length;
    fill(
      element,
      h("h3", {}, "From the arena"),
      h("div", { className: "row" }, own, left > 0 && h("span", { className: "error" }, `Left out for errors under these rules: ${left}.`)),
      h("div", { className: "row" }, h("h3", {}, "From the library"), button("all", tickLibrary(true), { className: "link" }), button("none", tickLibrary(false), { className: "link" })),
      h("div", { className: "row" }, library),
    );
  };
  const refresh = (): Promise<void> => list().catch((error) => fill(element, h("p", { className: "error", role: "alert" }, messageOf(error))));
  workspace.changed.listen(refresh, signal);
  await refresh();
  return { element, chosen: () => [...boxes].flatMap(([box, entrant]) => (box.checked ? entrant : [])) };
}
