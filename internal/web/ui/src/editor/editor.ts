// A CodeMirror editor for a warrior in any language.

import { acceptCompletion, autocompletion, closeBrackets, closeBracketsKeymap, moveCompletionSelection } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, HighlightStyle, indentOnInput, indentUnit, type LanguageSupport, syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic as Marker, lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Compartment, EditorState, type Extension, type Text } from "@codemirror/state";
import { EditorView, highlightActiveLine, highlightSpecialChars, keymap, lineNumbers, type ViewUpdate } from "@codemirror/view";
import { tags } from "@lezer/highlight";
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
  const script: LanguageSupport = language === "js" ? (await import("@codemirror/lang-javascript")).javascript() : (await import("@codemirror/lang-python")).python();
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

export class Editor {
  readonly #view = new EditorView();
  readonly #language = new Compartment();
  /** Each warrior keeps its own undo history. */
  readonly #states = new WeakMap<Source, EditorState>();
  #open?: Source;

  constructor(
    private readonly edited: (source: string) => void,
    until: AbortSignal,
    private readonly options = { completesWarriors: true },
  ) {
    until.addEventListener("abort", () => this.#view.destroy());
  }

  get element(): HTMLElement {
    return this.#view.dom;
  }

  #newState(source: string): EditorState {
    return EditorState.create({
      doc: source,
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
    });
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
    if (this.#open) this.#states.set(this.#open, this.#view.state);
    const known = this.#states.get(warrior);
    const isCurrent = known?.doc.eq(known.toText(warrior.source));
    if (warrior === this.#open && isCurrent) return;
    this.#open = warrior;
    this.#view.setState(known && isCurrent ? known : this.#newState(warrior.source));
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

  type(text: string): void {
    this.#view.dispatch(this.#view.state.replaceSelection(text), { scrollIntoView: true, userEvent: "input.type" });
    this.#view.focus();
  }
}
