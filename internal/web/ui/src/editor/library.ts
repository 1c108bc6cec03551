// The dialog that adds a warrior: a new one, the user's own, the library's, or one from elsewhere.

import { button, type Child, count, dialog, fileButton, fill, h, messageOf } from "../dom";
import { encyclopedia, entryMatches, matches } from "../encyclopedia";
import * as api from "../engine/api_gen";
import { isStatic } from "../engine/transport";
import { languages, librarySource, rulesOf } from "../setup";
import { type Draft, shelf, type Workspace } from "../workspace";
import { importFiles, importReference } from "./import";

const starters = {
  red: `;redcode-94
;name My warrior
;author Me
;strategy Bombs every fourth cell.
;assert 1

loop    add.ab  #4, bomb
        mov.i   bomb, @bomb
        jmp     loop
bomb    dat     #0, #0
`,
  js: `name("My script");
author("Me");

const step = 4;

label("loop");
add.ab(imm(step), "bomb");
mov.i("bomb", ind("bomb"));
jmp("loop");
label("bomb");
dat(imm(0), imm(0));
`,
  py: `from redmars import *

name("My script")
author("Me")

step = 4

label("loop")
add.ab(imm(step), "bomb")
mov.i("bomb", ind("bomb"))
jmp("loop")
label("bomb")
dat(imm(0), imm(0))
`,
};

export async function openLibrary(workspace: Workspace, added: () => void): Promise<void> {
  const [{ warriors, classics }, suited] = await Promise.all([encyclopedia(), rulesOf(workspace.setup).then(api.libraryFor).catch((): string[] => [])]);
  const fault = h("p", { className: "error", role: "alert" });
  const closing = (action: () => unknown) => async (): Promise<void> => {
    try {
      await action();
      box.close();
      added();
    } catch (error) {
      fault.textContent = messageOf(error);
    }
  };
  const item = (name: string, tags: string, about: string, add: () => unknown, extra?: Child): HTMLElement =>
    h("li", {}, button([h("b", {}, name), " ", h("span", { className: "faint" }, tags), about && h("small", {}, about)], closing(add), { className: "quiet" }), extra);
  const discard = (draft: Draft): void => {
    if (confirm(`Delete ${draft.name} for good?`)) workspace.discard(draft);
    list();
  };
  const own = (draft: Draft): HTMLElement =>
    item(draft.name, languages[draft.language], `${count(draft.source.trim().split("\n").length, "line")}, ${new Date(draft.keptAt ?? 0).toLocaleString()}`, () => workspace.add(draft), button("Delete", () => discard(draft), { className: "quiet", ariaLabel: `Delete ${draft.name}` }));
  const ours = (entry: api.LibraryEntry): HTMLElement =>
    item(entry.name, `${entry.family} · ${entry.rules}`, entry.strategy.join(" "), async () => workspace.add(await librarySource(entry.id)));
  const classic = ({ id, name, author, year }: api.Classic): HTMLElement => item(name, `${author} ${year}`, "", () => importReference(workspace, `classic:${id}`));

  const search = h("input", { type: "search", placeholder: "Search by name, family or strategy", ariaLabel: "Search", autofocus: true, oninput: () => list() });
  const results = h("div", { className: "results" });
  search.onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== "ArrowDown") return;
    event.preventDefault();
    results.querySelector("button")?.[event.key === "Enter" ? "click" : "focus"]();
  };
  const list = (): void => {
    const query = search.value;
    const found = warriors.filter((entry) => entryMatches(query, entry));
    const groups = Object.entries({
      "Your warriors": shelf().filter((draft) => matches(query, draft.name, draft.source)).map(own),
      "For these rules": found.filter(({ id }) => suited.includes(id)).map(ours),
      "For other rules": found.filter(({ id }) => !suited.includes(id)).map(ours),
      "Hall of Fame, from the archives": classics.filter(({ name, author }) => !isStatic && matches(query, name, author)).map(classic),
    }).filter(([, items]) => items.length > 0);
    fill(results, groups.map(([title, items]) => [h("h3", {}, title), h("ul", { ariaLabel: title }, items)]), groups.length === 0 && h("p", { className: "faint" }, "Nothing matches."));
  };
  list();

  const fresh = (["red", "js", "py"] as const).map((language) => button(`New ${languages[language]}`, closing(() => workspace.add({ language, source: starters[language] }))));
  const url = h("input", { type: "url", required: true, ariaLabel: "Archive URL", placeholder: `${new URL(classics[0].url).origin}/…` });
  const fetchURL = (event: Event): void => {
    event.preventDefault();
    closing(() => importReference(workspace, url.value))();
  };
  const box = dialog(
    "Add a warrior",
    h("div", { className: "row" }, fresh, fileButton("Open files…", true, (files) => closing(() => importFiles(workspace, files))())),
    search,
    results,
    !isStatic && h("form", { className: "row address", onsubmit: fetchURL }, url, h("button", {}, "Import")),
    fault,
  );
}
