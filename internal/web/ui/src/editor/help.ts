// What the words of Redcode mean. Those that scripts share come from the Go declarations.

import generated from "./help_gen.json";

export interface Entry {
  name: string;
  meaning: string;
}

export const scriptFunctions = generated.functions;
export const scriptConstants: Entry[] = generated.constants;
export const opcodes: Entry[] = generated.functions.filter((entry) => entry.family === "Op");
export const modifiers: Entry[] = generated.members.Op;

export const modes: Entry[] = generated.functions.flatMap(({ meaning }) => {
  const [, name, rest] = meaning.match(/^returns (.)x: (.*)/) ?? [];
  return name ? { name, meaning: rest } : [];
});

export const directives: Entry[] = [
  { name: "equ", meaning: "gives a name to a piece of text, as in step equ 3044." },
  { name: "org", meaning: "names the first instruction to run." },
  { name: "end", meaning: "ends the source, and can name the first instruction to run." },
  { name: "for", meaning: "repeats the lines up to rof a number of times. A label before it counts from 1." },
  { name: "rof", meaning: "ends a for block." },
  { name: "pin", meaning: "shares P-space with the warriors that have the same number." },
];

export const constants: Entry[] = [...scriptConstants, { name: "CURLINE", meaning: "the number of instructions before this line." }];

export function find(entries: Entry[], word: string): Entry | undefined {
  return entries.find(({ name }) => name.toLowerCase() === word.toLowerCase());
}
