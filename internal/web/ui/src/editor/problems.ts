import type { Check } from "../check";
import { button, count, fill, h } from "../dom";
import type { Editor } from "./editor";

/** Marks a check's faults in the editor, and lists them in an element. */
export function showProblems(element: HTMLElement, editor: Editor, { listing, diagnostics }: Check): void {
  editor.mark(diagnostics);
  const faults = diagnostics.map((d) => button(`${d.line ? `Line ${d.line}: ` : ""}${d.message}`, () => editor.goTo(d), { className: `link ${d.severity}` }));
  fill(element, faults, listing && h("span", { className: "faint" }, `✓ ${count(listing.code.length, "instruction")}`), listing?.output && h("pre", {}, listing.output));
}

export function problemList(): HTMLElement {
  return h("div", { className: "problems", role: "status", ariaLabel: "Problems" });
}
