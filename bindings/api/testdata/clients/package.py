"""Tests of the installed package. The argument is the dwarf's wins in Go."""

import dataclasses
import itertools
import os
import signal
import sys
import tempfile
import threading
import time
import unittest
from pathlib import Path

from redmars import mars

WINS = int(sys.argv.pop())
dwarf, imp = mars.library("dwarf"), mars.assemble("mov.i(0, 1)", filename="imp.js")


class Package(unittest.TestCase):
    def test_match_and_batch_agree_with_go(self):
        self.assertEqual(mars.match([dwarf, imp], rounds=50, seed=7).warriors[0].wins, WINS)
        batch = mars.batch(itertools.permutations([dwarf, imp]), rounds=50, seed=7)
        self.assertEqual([batch.warriors[0].wins[0], batch.warriors[1].losses[0]], [WINS, WINS])
        self.assertEqual(len(batch.warriors[0].score), 2)

    def test_rules(self):
        for rules, size in [(mars.preset("nano"), 80), (mars.preset("94", torus="40x30"), 1200), (mars.Rules(core_size=500), 500)]:
            self.assertEqual(len(mars.start([mars.library("imp", rules=rules)]).core()), size)

    def test_a_changed_preset_keeps_no_limit_of_the_old_core(self):
        rules = dataclasses.replace(mars.preset("94"), core_size=16000)
        self.assertEqual(mars.library("imp", rules=rules).rules.read_limit, 16000)

    def test_files_helpers_and_constants(self):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "twice.py").write_text("def twice(n):\n    return 2 * n\n")
            path = Path(folder, "w.py")
            path.write_text("from redmars import *\nfrom twice import *\nSTEP = 1\nprint('hi')\nmov.i(0, twice(STEP))\n")
            warrior = mars.load(path, constants={"STEP": 2000})
            self.assertEqual((warrior.code[0].b, warrior.output), (4000, "hi\n"))
            self.assertRaises(FileNotFoundError, mars.load, Path(folder, "absent.red"))

    def test_errors(self):
        with self.assertRaises(mars.SourceError) as caught:
            mars.assemble("dat 0\njmp nowhere", filename="bad.red")
        self.assertIn(("bad.red", 2), [(d.file, d.line) for d in caught.exception.diagnostics if d.severity == "error"])
        self.assertRaises(ValueError, mars.match, [imp], rounds=-1)
        self.assertRaises(TypeError, mars.match, ["imp.red"])
        self.assertRaises(TypeError, mars.match, [0, 1])
        self.assertRaises(TypeError, mars.match, [imp], rounds=1.5)

    def test_conversion_keeps_latin_1(self):
        for language in ["js", "py", "star"]:
            text = mars.convert(b";name caf\xe9\nmov 0, 1\n", language).text
            self.assertIn(";name caf\udce9", mars.assemble(text, filename="w." + language).redcode())

    def test_stepping(self):
        battle = mars.start([imp, dwarf], positions=[0, 4000])
        saved = battle.snapshot()
        self.assertIn(mars.Event(kind="write", warrior=0, address=1), battle.step())
        battle.set_cell(1, mars.Instruction(op="DAT"))
        battle.run()
        self.assertEqual((battle.done, battle.survivors), (True, [1]))
        battle.restore(saved)
        self.assertEqual((battle.done, battle.processes(0), battle.cell(1).op), (False, [0], "DAT"))
        singly = [(e.kind[0], e.warrior, e.address) for _ in range(9) for e in battle.step()]
        battle.restore(saved)
        events = battle.trace(9)
        self.assertEqual(list(zip(events.kinds, events.warriors, events.addresses, strict=True)), singly)

    def test_workbench_on_a_ring_and_on_tori(self):
        for torus, extent in [("", ""), ("20x20", "row"), ("10x8x5", "row")]:
            rules = mars.preset("tiny", torus=torus, max_cycles=200)
            runner, duck = mars.assemble("mov 0, 1", rules=rules), mars.assemble("fall dat 0, 0", rules=rules)
            report = mars.post_mortem([runner, duck], round=2, steps=1)
            self.assertEqual((report.round, report.killing_blow.cell.origin.label, len(report.steps)), (2, "fall", 1))
            self.assertEqual([w.alive for w in report.warriors], [True, False])
            self.assertEqual([r.round for r in mars.post_mortems([runner, duck], rounds=3)], [1, 2, 3])
            profile = mars.species(runner)
            self.assertEqual((profile.peak_processes, profile.survives, profile.extent), (1, True, extent))
            self.assertLessEqual(profile.cell_bin, len(mars.species_map(rules).cell_edges))
            self.assertEqual(mars.benchmark(duck, [runner], rounds=5, diagnose=2).opponents[0].symptoms, {"suicide": 2})
            change = mars.compare(runner, duck, [runner], rounds=20).total
            self.assertEqual((change.baseline, change.real), (0, True))
            standings = mars.round_robin([duck, runner], rounds=4)
            self.assertEqual((standings.ranking, standings.matrix), ([1, 0], [[0, 0], [3, 0]]))

    def test_benchmark_agrees_with_go(self):
        self.assertEqual(mars.benchmark(dwarf, [imp], rounds=50, seed=7).total.wins, WINS)

    def test_a_script_cannot_take_our_memory(self):
        hog = "getattr('x' * 30000, 'replace')('x', 'y' * 30000)"
        self.assertRaisesRegex(mars.SourceError, "limit is 256 MB", mars.assemble, hog, filename="hog.star")

    def test_other_threads_run_and_ctrl_c_stops_a_call(self):
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
        self.assertRaises(KeyboardInterrupt, mars.match, [imp, imp], rounds=2**31 - 1, jobs=1)
        for _ in range(100):  # the match must end too, and not only our wait for it
            before = time.process_time()
            time.sleep(0.1)
            if time.process_time() - before < 0.002:
                return
        self.fail("the match is still running")

    def test_a_forked_child_gets_an_error_and_does_not_hang(self):
        if (child := os.fork()) == 0:
            try:
                mars.match([imp])
            except mars.Error:
                os._exit(0)
            os._exit(1)
        self.assertEqual(os.waitpid(child, 0)[1], 0)


unittest.main()
