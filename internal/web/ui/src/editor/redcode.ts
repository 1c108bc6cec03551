// Redcode for the editor: colours, completion and help. Only the library's assembler decides what is right.

import type { CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { LanguageSupport, StreamLanguage, type StringStream } from "@codemirror/language";
import { type EditorView, hoverTooltip, type Tooltip } from "@codemirror/view";
import { h } from "../dom";
import { completions } from "./completions";
import { constants, directives, find, modifiers, opcodes } from "./help";

const keywords = [...opcodes, ...directives];

interface Line {
  hasKeyword: boolean;
}

function token(stream: StringStream, line: Line): string | null {
  if (stream.sol()) line.hasKeyword = false;
  if (stream.eatSpace()) return null;
  if (stream.match(/^;(redcode|name|author|strategy|assert|version|date)\b.*/i)) return "meta";
  if (stream.match(/^;.*/)) return "comment";
  if (stream.match(/^\d+/)) return "number";
  if (stream.match(/^\.(ab|ba|[abfxi])\b/i)) return "propertyName";
  if (stream.match(/^[#$@<>{}*]/)) return "operator";
  if (!stream.match(/^[a-z_]\w*/i)) {
    stream.next();
    return null;
  }
  if (find(keywords, stream.current())) {
    line.hasKeyword = true;
    return "keyword";
  }
  return !line.hasKeyword ? "labelName" : find(constants, stream.current()) ? "atom" : null;
}

/** Returns the words that start a line without being keywords. */
function labels(source: string): string[] {
  return [...new Set(source.match(/^[ \t]*[a-z_]\w*/gim)?.map((word) => word.trim()))].filter((word) => !find(keywords, word));
}

function complete(context: CompletionContext): CompletionResult | null {
  const word = context.matchBefore(/\w*/);
  const before = context.state.sliceDoc(context.state.doc.lineAt(context.pos).from, word?.from);
  if (!word || before.includes(";") || /^\d/.test(word.text)) return null;
  const offer = (options: CompletionResult["options"]): CompletionResult => ({ from: word.from, options, validFor: /^\w*$/ });
  if (before.endsWith(".")) return offer(completions(modifiers, "property"));
  // A word in the first column is a new label, as a rule.
  if (!context.explicit && (word.text === "" || before === "")) return null;
  if (!before.match(/\w+/g)?.some((earlier) => find(keywords, earlier))) return offer(completions(keywords, "keyword"));
  return offer([...labels(context.state.doc.toString()).map((label) => ({ label, type: "variable", boost: 1 })), ...completions(constants, "constant")]);
}

function explain(view: EditorView, position: number): Tooltip | null {
  const range = view.state.wordAt(position);
  const before = range && view.state.sliceDoc(view.state.doc.lineAt(position).from, range.from);
  if (!range || before?.includes(";")) return null;
  const entry = find(before?.endsWith(".") ? modifiers : [...keywords, ...constants], view.state.sliceDoc(range.from, range.to));
  const create = () => ({ dom: h("div", { className: "help" }, h("b", {}, entry?.name.toUpperCase()), " ", entry?.meaning) });
  return entry ? { pos: range.from, end: range.to, above: true, create } : null;
}

export function redcode(): LanguageSupport {
  const language = StreamLanguage.define<Line>({
    name: "redcode",
    startState: () => ({ hasKeyword: false }),
    token,
    languageData: { commentTokens: { line: ";" }, autocomplete: complete, closeBrackets: { brackets: ["(", "["] } },
  });
  return new LanguageSupport(language, hoverTooltip(explain));
}
