// A test of the installed package and its types. It prints the dwarf's wins.
import * as mars from "redmars";

function check(what: string, holds: boolean): void {
  if (!holds) throw new Error(what);
}

await mars.init();
const dwarf = mars.library("dwarf");
const imp = mars.assemble("mov.i(0, 1)", { filename: "imp.js" });
const wins = mars.match([dwarf, imp], { rounds: 50, seed: 7 }).warriors[0].wins;
check("batch", mars.batch([[dwarf, imp]], { rounds: 50, seed: 7 }).warriors[1].losses[0] === wins);
check("torus", mars.library("imp", { rules: mars.preset("94", { torus: "40x30" }) }).rules.coreSize === 1200);

const converted = mars.convert(";name caf\udce9 \u{1f4a9}\nmov 0, 1\n", "py").text;
check("convert", mars.assemble(converted, { filename: "w.py" }).redcode().includes("caf\udce9 \u{1f4a9}"));

const battle = mars.start([imp, dwarf], { positions: [0, 4000] });
const saved = battle.snapshot();
battle.advance(10);
check("advance", battle.processes(0)[0] === 5);
battle.restore(saved);
check("restore", battle.processes(0)[0] === 0);

check("benchmark", mars.benchmark(dwarf, [imp], { rounds: 50, seed: 7 }).total.wins === wins);
for (const torus of ["", "20x20", "10x8x5"]) {
  const rules = mars.preset("tiny", { torus, maxCycles: 200 });
  const runner = mars.assemble("mov 0, 1", { rules });
  const duck = mars.assemble("fall dat 0, 0", { rules });
  const report = mars.postMortem([runner, duck], { round: 2 });
  const fate: mars.WarriorReport = report.warriors[1];
  check("post-mortem", report.killingBlow?.cell.origin?.label === "fall" && !fate.alive);
  check("post-mortems", mars.postMortems([runner, duck], { rounds: 3 })[2].round === 3);
  check("species", mars.species(runner).extent === (torus ? "row" : ""));
  check("symptoms", mars.benchmark(duck, [runner], { rounds: 5, diagnose: 2 }).opponents[0].symptoms.suicide === 2);
  check("compare", mars.compare(runner, duck, [runner], { rounds: 20 }).total.real);
  check("round robin", mars.roundRobin([duck, runner], { rounds: 4 }).matrix[1][0] === 3);
}

function failure(call: () => unknown): mars.RedmarsError | undefined {
  try {
    call();
  } catch (error) {
    if (error instanceof mars.RedmarsError) return error;
  }
  return undefined;
}
check("diagnostics", failure(() => mars.assemble("jmp nowhere"))?.diagnostics[0].line === 1);
check("endless script", failure(() => mars.assemble("for (;;) {}", { filename: "w.js" }))?.kind === "source");
for (const source of ["(", "[", "{", "(function () {", "`${", "1+", "if (a) b(); else ", "a ? b : ", "x => "].map((link) => link.repeat(20000))) {
  const refusal = failure(() => mars.assemble(source, { filename: "w.js" }));
  check("deep nesting", refusal?.message.includes("nested more than") === true);
}
check("brackets in text", mars.assemble(`comment("${"(".repeat(201)}"); dat(0)`, { filename: "w.js" }).code.length === 1);
check("NaN", failure(() => mars.match([imp], { rounds: Number.NaN }))?.kind === "type");
// @ts-expect-error: what plain JavaScript may pass
check("Map and BigInt", mars.assemble("S equ 1\ndat S", { constants: new Map([["S", 5n]]) }).code[0].b === 5);
// @ts-expect-error: a snapshot is no warrior
check("wrong class", failure(() => mars.match([saved]))?.kind === "type");
console.log(wins);
