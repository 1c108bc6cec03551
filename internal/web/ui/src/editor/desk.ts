// The pane where warriors are chosen and written.

import type { LiveBattle } from "../arena/live";
import { attempt, button, fill, h, saveFile, toast } from "../dom";
import * as api from "../engine/api_gen";
import { encode } from "../engine/transport";
import { badge } from "../palette";
import { type Language, languages, loadOptions, mostWarriors, sourceOptions } from "../setup";
import type { Draft, Workspace } from "../workspace";
import { Editor } from "./editor";
import { openLibrary } from "./library";
import { problemList, showProblems } from "./problems";

const symbols = [..."#$@<>{}*,.;+-()[]"];

async function convert(workspace: Workspace, language: Language): Promise<void> {
  const { selected, setup } = workspace;
  const { source } = selected;
  const { text, notes } = await api.convert(source, language, sourceOptions(selected, await loadOptions(setup)));
  if (selected.source !== source) throw new Error("You typed while it was being converted, so it stays as it is.");
  workspace.replace(selected, workspace.shelve({ language, source: text }, selected.name));
  const remarks = notes.map((note) => `\nLine ${note.line}: ${note.message}`).join("");
  toast(`Converted to ${languages[language]}. If you had edited the ${languages[selected.language]}, it is still under Add, in Your warriors.${remarks}`);
}

function download({ name, language, source }: Draft): void {
  const bytes = Uint8Array.from(atob(encode(source)), (c) => c.charCodeAt(0));
  saveFile(`${name.toLowerCase().replace(/[^\p{L}\d]+/gu, "-").replace(/^-|-$/g, "") || "warrior"}.${language}`, bytes);
}

/** Returns the keys that a phone's keyboard hides. */
function symbolBar(editor: Editor): HTMLElement {
  const key = (label: string, text: string) => button(label, () => editor.type(text), { onpointerdown: (event) => event.preventDefault() }); // the keyboard stays up
  return h("div", { className: "symbols", role: "toolbar", ariaLabel: "Redcode symbols" }, key("⇥", "\t"), symbols.map((symbol) => key(symbol, symbol)));
}

export function desk(workspace: Workspace, battle: LiveBattle, until: AbortSignal): HTMLElement {
  const editor = new Editor((source) => workspace.edit(workspace.selected, source), until);
  const [roster, tools, problems] = [h("div", { className: "roster", role: "group", ariaLabel: "Warriors" }), h("div", { className: "row tools" }), problemList()];
  const checkOf = (draft: Draft) => battle.checks[battle.setup?.lineup.indexOf(draft) ?? -1];

  const chip = (draft: Draft, i: number): HTMLElement => {
    const isFaulty = checkOf(draft) && !checkOf(draft).listing;
    const name = button([badge(i, draft.name), isFaulty && h("span", { className: "error", ariaLabel: "has errors" }, "⚠")], () => workspace.select(draft));
    name.ariaPressed = String(draft === workspace.selected);
    const remove = workspace.setup.lineup.length > 1 && button("×", () => workspace.remove(draft), { ariaLabel: `Take out ${draft.name}` });
    return h("div", { className: "chip" }, name, remove);
  };
  let shown = "";
  const showRoster = (): void => {
    const { selected, setup } = workspace;
    const state = JSON.stringify([selected.id, setup.lineup.map((draft) => [draft.id, draft.name, checkOf(draft) && !checkOf(draft).listing])]);
    if (state === shown) return;
    shown = state;
    const hadFocus = roster.contains(document.activeElement) || tools.contains(document.activeElement);
    fill(roster, setup.lineup.map(chip), setup.lineup.length < mostWarriors && button("+ Add", () => openLibrary(workspace, () => editor.focus()), { className: "quiet add" }));
    const targets = (["red", "js", "py"] as const).filter((language) => language !== selected.language);
    fill(
      tools,
      h("span", { className: "faint" }, "Convert to"),
      targets.map((language) => button(languages[language], () => convert(workspace, language), { ariaLabel: `Convert to ${languages[language]}` })),
      button("Save", () => download(workspace.selected), { className: "push", title: "Save as a file" }),
    );
    if (hadFocus) roster.querySelector<HTMLElement>("[aria-pressed=true]")?.focus();
  };
  const showCheck = (): void => {
    const check = checkOf(workspace.selected);
    if (check) showProblems(problems, editor, check);
    else fill(problems);
  };

  let opened: Draft | undefined;
  const follow = (): void => {
    showRoster();
    attempt(() => editor.open(workspace.selected));
    if (opened !== workspace.selected) showCheck();
    opened = workspace.selected;
  };
  workspace.changed.listen(follow, until);
  battle.checked.listen(() => {
    for (const draft of workspace.setup.lineup) workspace.rename(draft, checkOf(draft)?.listing?.name ?? draft.name);
    showRoster();
    showCheck();
  }, until);
  follow();
  return h("section", { className: "desk", ariaLabel: "Code" }, roster, tools, editor.element, problems, symbolBar(editor));
}
