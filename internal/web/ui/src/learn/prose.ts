import { type Child, h } from "../dom";

/** Returns text in which `backquotes` mark code. */
export function prose(text: string): Child {
  return text.split("`").map((piece, i) => (i % 2 ? h("code", {}, piece) : piece));
}
