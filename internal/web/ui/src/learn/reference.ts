import { type Child, h, table } from "../dom";
import { constants, directives, type Entry, modes, modifiers, opcodes } from "../editor/help";
import { prose } from "./prose";

const examples: Record<string, string> = {
  dat: "dat #0, #0",
  mov: "mov.i bomb, @ptr",
  add: "add.ab #4, ptr",
  sub: "sub.f step, ptr",
  mul: "mul.b key, ptr",
  div: "div.ab #2, ptr",
  mod: "mod.ab #3, choice",
  jmp: "jmp loop",
  jmz: "jmz.f scan, @ptr",
  jmn: "jmn.b attack, @ptr",
  djn: "djn.b loop, #10",
  spl: "spl @0, 2365",
  slt: "slt.ab #20, ptr",
  cmp: "cmp.i 100, 108",
  seq: "seq.i *ptr, @ptr",
  sne: "sne.i *ptr, @ptr",
  nop: "nop <100, <200",
  ldp: "ldp.ab #0, result",
  stp: "stp.b choice, #1",
  trn: "trn [0,1]",
};

function section(title: string, introduction: string, entries: Entry[], spell: (name: string) => string, example?: (name: string) => string): Child {
  const rows = entries.map(({ name, meaning }) => [h("code", {}, h("b", {}, spell(name))), h("span", { className: "wide" }, meaning), ...(example ? [h("code", {}, example(name))] : [])]);
  return [h("h2", {}, title), h("p", {}, prose(introduction)), h("div", { className: "card" }, table(title, ["Name", "Meaning", ...(example ? ["Example"] : [])], rows))];
}

export function reference(): Child {
  const upper = (name: string): string => name.toUpperCase();
  return [
    h("h1", {}, "Instructions"),
    h("p", {}, prose("A line is `label opcode.modifier A, B ; comment`, where each operand is a mode and a number. Addresses count from the instruction itself, and all arithmetic is modulo the size of the core.")),
    section("Opcodes", "The 1988 standard has only `dat mov add sub jmp jmz jmn djn cmp slt spl`, and no modifiers. P-space is a private memory that lasts from round to round.", opcodes, upper, (name) => examples[name]),
    section("Modes", "A mode says how an operand x finds its cell. A is worked out before B, and both are even if the opcode ignores them.", modes, String),
    section("Modifiers", "A modifier says which fields an instruction reads and writes.", modifiers, (name) => `.${upper(name)}`),
    section("Directives", "These steer the assembler, and take up no cell. So do the comments `;name`, `;author`, `;strategy` and `;assert`.", directives, upper),
    section("Constants", "Expressions can use these, with `+ - * / %`, comparisons and brackets.", constants, String),
  ];
}
