import { type Child, h } from "../dom";
import type { Workspace } from "../workspace";

/** One stay on a page. */
export interface Visit {
  workspace: Workspace;
  /** The parts of the address after the page's name. */
  path: string[];
  /** Ends when the user leaves. */
  signal: AbortSignal;
}

export type Page = (visit: Visit) => HTMLElement | Promise<HTMLElement>;

export function page(title: string, introduction: string, ...children: Child[]): HTMLElement {
  return h("div", { className: "page" }, h("header", {}, h("h1", {}, title), h("p", {}, introduction)), children);
}

export function openArena(): void {
  location.hash = "#/arena";
}
