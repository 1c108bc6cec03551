// Uses one feature of the server: see main.go. Stepping is the film of a round.
import { readFileSync } from "node:fs";

const { Redcode, Scripts } = JSON.parse(readFileSync("input.json", "utf8"));
const n = Number(process.argv[3]);

async function call(name, args) {
  const response = await fetch(`${process.argv[4]}api/${name}`, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(args) });
  const { result, error } = await response.json();
  if (error) throw new Error(error.message);
  return result;
}

async function sum(list, measure) {
  let total = 0;
  for (const [i, item] of list.entries()) total += await measure(item, i);
  return total;
}

const bytes = (text) => Buffer.from(text).toString("base64");
const assemble = (text, filename) => ({ call: "assemble", arguments: { source: bytes(text), options: { filename } } });
const field = (count) => Redcode.slice(0, count).map((source) => assemble(source));
const length = async (warrior) => (await call("list", { warrior })).code.length;
const paper = { call: "library", arguments: { name: "silk-imp" } };

const features = {
  assemble: () => sum(field(n), length),
  script: () => sum(Scripts.slice(0, n), (source) => length(assemble(source, "warrior.js"))),
  convert: () => sum(Redcode.slice(0, n), async (source) => Buffer.byteLength((await call("convert", { source: bytes(source), language: "py" })).text)),
  match: async () => (await call("match", { warriors: field(2), options: { rounds: n } })).warriors[0].score,
  round_robin: async () => (await call("round_robin", { warriors: field(Math.floor(Math.sqrt(2 * n)) + 1), options: { rounds: 20 } })).warriors[0].wins,
  benchmark: async ([warrior, ...opponents] = field(n + 1)) => (await call("benchmark", { warrior, opponents, options: { rounds: 20, diagnose: 2 } })).total.wins,
  post_mortem: () => sum([...Array(n)], async (_, i) => (await call("post_mortem", { warriors: field(2), options: { round: i + 1 } })).cycles),
  species: () => sum(field(n), async (warrior) => (await call("species", { warrior })).cellsExecuted),
  async step(warriors = [paper, paper]) {
    const { reels } = await call("film", { warriors });
    return sum(reels.filter((from) => from < n), async (from, i) => {
      const until = Math.min(reels[i + 1], n);
      await call("reel", { warriors, from, until });
      return 2 * (until - from);
    });
  },
};
await call("preset_names", {});
const start = performance.now();
const total = await features[process.argv[2]]();
console.log((performance.now() - start) / 1000, total);
