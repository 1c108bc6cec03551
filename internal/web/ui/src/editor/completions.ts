import { type Completion, type CompletionContext, type CompletionResult, ifNotIn } from "@codemirror/autocomplete";
import { type Entry, find, modifiers, opcodes, scriptConstants, scriptFunctions } from "./help";

export function completions(entries: (Entry & { params?: string })[], type: string): Completion[] {
  return entries.map(({ name, meaning, params }) => ({ label: name, type, detail: meaning, info: `${name}${type === "function" ? `(${params})` : ""}: ${meaning}` }));
}

/** Completes the names that a script warrior sees, in any language. */
export const scriptCompletion = ifNotIn(["String", "TemplateString", "FormatString", "Comment", "LineComment", "BlockComment"], (context: CompletionContext): CompletionResult | null => {
  const member = context.matchBefore(/\w*\.\w*/);
  if (member) {
    const [owner] = member.text.split(".");
    return find(opcodes, owner) ? { from: member.from + owner.length + 1, options: completions(modifiers, "function") } : null;
  }
  const word = context.matchBefore(/[a-z_]\w*/i);
  if (!word && !context.explicit) return null;
  return { from: word?.from ?? context.pos, options: [...completions(scriptFunctions, "function"), ...completions(scriptConstants, "constant")], validFor: /^\w*$/ };
});
