"""Uses one feature of the Python package: see main.go."""

import json
import math
import sys
import time
from pathlib import Path

from redmars import mars

given = json.loads(Path("input.json").read_text())
n = int(sys.argv[2])


def field(count):
    return [mars.assemble(source) for source in given["Redcode"][:count]]


def benchmark():
    first, *others = field(n + 1)
    return mars.benchmark(first, others, rounds=20, diagnose=2).total.wins


def post_mortem():
    pair = field(2)
    return sum(mars.post_mortem(pair, round=i + 1).cycles for i in range(n))


def step():
    battle = mars.start([mars.library("silk-imp")] * 2)
    return sum(battle.trace(1000).kinds.count("e") for _ in range(2 * n // 1000))


features = {
    "assemble": lambda: sum(len(w.code) for w in field(n)),
    "script": lambda: sum(len(mars.assemble(s, filename="warrior.js").code) for s in given["Scripts"][:n]),
    "convert": lambda: sum(len(mars.convert(s, "py").text.encode()) for s in given["Redcode"][:n]),
    "match": lambda: mars.match(field(2), rounds=n).warriors[0].score,
    "round_robin": lambda: mars.round_robin(field(math.isqrt(2 * n) + 1), rounds=20).warriors[0].wins,
    "benchmark": benchmark,
    "post_mortem": post_mortem,
    "species": lambda: sum(mars.species(w).cells_executed for w in field(n)),
    "step": step,
}
start = time.perf_counter()
total = features[sys.argv[1]]()
print(time.perf_counter() - start, total)
