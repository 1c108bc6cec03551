# Code generated from tiny-evolved.red. DO NOT EDIT.
from redmars import *

# redcode-tiny
name("Tiny Evolved")
author("redmars evolve")
# family scanner
# rules tiny
strategy("Bred from the one-shot block. It compares pairs of cells until two differ, and sweeps")
strategy("the core from there with SPLs, until its own trail of decrements switches the bomb to a DAT.")
raw(";assert CORESIZE == 800 && MAXPROCESSES >= 64")

# The best.red of this command; docs/blocks.md says which warriors tiny-train holds.
# redmars evolve --rules tiny --against tiny-train --seed 3 --evaluations 24000 --out run

label("loop"); add.f("cell", "start")                # move the probe
label("start"); sne.i(-381, -399)                    # skip if its two cells differ
djn.f("loop", apredec(271))                          # else go on, and lay a decoy
label("cell"); spl.b(imm(26), predec(26))            # feeds the sweep, and is the probe's step
label("loop2"); mov.i(ind("ptr"), postinc("start"))  # drop a bomb where the probe stopped
mov.i(ind("ptr"), postinc("start"))                  # and another
mov.i(ind("ptr"), postinc("start"))                  # and a third
label("ptr"); djn.b("loop2", apredec("ptr2"))        # B chooses the bomb, until the trail decrements it
dat.f(imm(-140), imm(11))                            # the bomb that kills
label("ptr2"); spl.b(imm(386), imm(11))              # the bomb that stuns

org("start")
