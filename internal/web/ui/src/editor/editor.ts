// A CodeMirror editor for a warrior in any language.

import { acceptCompletion, autocompletion, closeBrackets, closeBracketsKeymap, moveCompletionSelection } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyField, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, HighlightStyle, indentOnInput, indentUnit, type LanguageSupport, syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic as Marker, lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Compartment, EditorState, type Extension, type Text } from "@codemirror/state";
import { EditorView, highlightActiveLine, highlightSpecialChars, keymap, lineNumbers, type ViewUpdate } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { fetched } from "../dom";
import type { Diagnostic } from "../engine/api_gen";
import type { Language, Source } from "../setup";
import { scriptCompletion } from "./completions";
import { redcode } from "./redcode";

const colours = HighlightStyle.define([
  { tag: tags.keyword, class: "keyword" },
  { tag: tags.comment, class: "comment" },
  { tag: tags.meta, class: "meta" },
  { tag: [tags.number, tags.atom, tags.bool], class: "literal" },
  { tag: tags.string, class: "string" },
  { tag: tags.operator, class: "operator" },
  { tag: [tags.propertyName, tags.function(tags.variableName)], class: "call" },
  { tag: [tags.labelName, tags.definition(tags.variableName)], class: "definition" },
]);

async function support(language: Language, completesWarriors: boolean): Promise<Extension> {
  if (language === "red") return [redcode(), indentUnit.of(" ".repeat(8))];
  const script: LanguageSupport = language === "js" ? (await fetched(import("@codemirror/lang-javascript"))).javascript() : (await fetched(import("@codemirror/lang-python"))).python();
  return [script, completesWarriors ? script.language.data.of({ autocomplete: scriptCompletion }) : [], indentUnit.of(" ".repeat(language === "js" ? 2 : 4))];
}

/** Returns the word that a diagnostic points at, or its whole line. Its column counts bytes. */
function locate(text: Text, { line, column }: Diagnostic): { from: number; to: number } {
  const { from, to, text: content } = text.line(Math.min(Math.max(line, 1), text.lines));
  const offset = new TextDecoder().decode(new TextEncoder().encode(content).subarray(0, Math.max(column - 1, 0))).length;
  const word = column > 0 && content.slice(offset).match(/^(\w+|.)/);
  return word ? { from: from + offset, to: from + offset + word[0].length } : { from, to };
}

/** Scrolls fully back once the cursor has left the long comments, so that the labels are in view. */
function showLabels({ selectionSet, state, view }: ViewUpdate): void {
  const { head } = state.selection.main;
  if (selectionSet && head - state.doc.lineAt(head).from < 24) view.scrollDOM.scrollLeft = 0;
}

/** Each warrior keeps its own cursor and undo history, from one editor to the next. */
const histories = new WeakMap<Source, { doc: string }>();
const remembered = { history: historyField };

export class Editor {
  readonly #view = new EditorView();
  readonly #language = new Compartment();
  #open?: Source;

  constructor(
    private readonly edited: (source: string) => void,
    until: AbortSignal,
    private readonly options = { completesWarriors: true },
  ) {
    until.addEventListener("abort", () => {
      this.#remember();
      this.#view.destroy();
    });
  }

  get element(): HTMLElement {
    return this.#view.dom;
  }

  #remember(): void {
    if (this.#open) histories.set(this.#open, this.#view.state.toJSON(remembered));
  }

  #configuration(): { extensions: Extension } {
    return {
      extensions: [
        this.#language.of([]),
        [lintGutter(), lineNumbers(), highlightActiveLine(), highlightSpecialChars({ addSpecialChars: /\u00a0/ }), syntaxHighlighting(colours)],
        [history(), indentOnInput(), bracketMatching(), closeBrackets(), EditorState.tabSize.of(8)],
        // A line of Redcode tends to end in a word, and then Enter must start the next line.
        autocompletion({ icons: false, selectOnOpen: false, interactionDelay: 0 }),
        EditorView.updateListener.of(showLabels),
        keymap.of([
          { key: "Mod-Enter", run: () => true }, // it runs the battle
          { key: "Tab", run: (view) => acceptCompletion(view) || (moveCompletionSelection(true)(view) && acceptCompletion(view)) },
          { key: "Tab", run: ({ state }) => state.selection.main.empty && this.#tab() },
          indentWithTab,
          ...[closeBracketsKeymap, defaultKeymap, searchKeymap, historyKeymap, lintKeymap].flat(),
        ]),
        EditorView.contentAttributes.of({ "aria-label": "Source. Press Escape and then Tab to leave." }),
        EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }), // the page imports files
        EditorView.updateListener.of((update) => update.docChanged && this.edited(update.state.doc.toString())),
      ],
    };
  }

  /** Goes on to the next tab stop, as Redcode's columns want. */
  #tab(): boolean {
    const { state } = this.#view;
    const stop = state.facet(indentUnit).length;
    const { head } = state.selection.main;
    this.type(" ".repeat(stop - ((head - state.doc.lineAt(head).from) % stop)));
    return true;
  }

  /** Shows a warrior as it is now, with its history if it has been here before. */
  async open(warrior: Source): Promise<void> {
    const text = this.#view.state.toText(warrior.source);
    if (warrior === this.#open && text.eq(this.#view.state.doc)) return;
    this.#remember();
    this.#open = warrior;
    const known = histories.get(warrior);
    const configuration = this.#configuration();
    this.#view.setState(known?.doc === text.toString() ? EditorState.fromJSON(known, configuration, remembered) : EditorState.create({ doc: text, ...configuration }));
    const language = await support(warrior.language, this.options.completesWarriors);
    if (warrior === this.#open) this.#view.dispatch({ effects: this.#language.reconfigure(language) });
  }

  mark(diagnostics: Diagnostic[]): void {
    const { state } = this.#view;
    const markers = diagnostics.map((d): Marker => ({ ...locate(state.doc, d), severity: d.severity, message: d.message }));
    this.#view.dispatch(setDiagnostics(state, markers));
  }

  goTo(diagnostic: Diagnostic): void {
    this.#view.dispatch({ selection: { anchor: locate(this.#view.state.doc, diagnostic).from }, scrollIntoView: true });
    this.#view.focus();
  }

  focus(): void {
    this.#view.focus();
  }

  /** Replaces the whole text, in a way that can be undone. */
  replace(text: string): void {
    this.#view.dispatch({ changes: { from: 0, to: this.#view.state.doc.length, insert: text } });
  }

  type(text: string): void {
    this.#view.dispatch(this.#view.state.replaceSelection(text), { scrollIntoView: true, userEvent: "input.type" });
    this.#view.focus();
  }
}
