// Uses one feature of the JavaScript package: see main.go.
import { readFileSync } from "node:fs";
import * as mars from "redmars";

const { Redcode, Scripts } = JSON.parse(readFileSync("input.json", "utf8"));
const n = Number(process.argv[3]);
const field = (count) => Redcode.slice(0, count).map((source) => mars.assemble(source));
const sum = (list, measure) => list.reduce((total, item, i) => total + measure(item, i), 0);

const features = {
  assemble: () => sum(field(n), (w) => w.code.length),
  script: () => sum(Scripts.slice(0, n), (source) => mars.assemble(source, { filename: "warrior.js" }).code.length),
  convert: () => sum(Redcode.slice(0, n), (source) => Buffer.byteLength(mars.convert(source, "py").text)),
  match: () => mars.match(field(2), { rounds: n }).warriors[0].score,
  round_robin: () => mars.roundRobin(field(Math.floor(Math.sqrt(2 * n)) + 1), { rounds: 20 }).warriors[0].wins,
  benchmark: ([first, ...others] = field(n + 1)) => mars.benchmark(first, others, { rounds: 20, diagnose: 2 }).total.wins,
  post_mortem: (pair = field(2)) => sum([...Array(n)], (_, i) => mars.postMortem(pair, { round: i + 1 }).cycles),
  species: () => sum(field(n), (w) => mars.species(w).cellsExecuted),
  step: (battle = mars.start([mars.library("silk-imp"), mars.library("silk-imp")])) => sum([...Array((2 * n) / 1000)], () => battle.trace(1000).kinds.match(/e/g).length),
};
await mars.init();
const start = performance.now();
const total = features[process.argv[2]]();
console.log((performance.now() - start) / 1000, total);
