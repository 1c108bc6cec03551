# Code generated from 94nop-evolved.red. DO NOT EDIT.
from redmars import *

# redcode-94nop
name("94nop Evolved")
author("redmars evolve")
# family hybrid
# rules 94nop
strategy("Bred from blocks. A quickscan looks at 32 cells, and then a stone and a small paper boot away.")
strategy("The stone throws a second bomb through each first one and ends as a clear, while the paper keeps it alive.")
raw(";assert CORESIZE == 8000 && MAXPROCESSES >= 64")

# The best.red of this command; docs/blocks.md says which warriors 94nop-train holds.
# redmars evolve --rules 94nop --against 94nop-train --seed 2 --evaluations 2400 --out run

BASE = 2114    # the first probe, counted from found
LOW = 5583     # the factor above the table's middle row
MID = 4136     # the factor in that row
HIGH = 648     # the factor below it
EXTRA = 1136   # a second factor, which doubles the table's reach
REACH = 100    # between the two cells of a probe
VOLLEY = 12    # pairs of bombs for a find
SPREAD = 6     # between those bombs
HOME = 1605    # where the first body boots to
AWAY = 357     # and the second, if there is one
STEP = 7966    # between the first bombs
TIME = 1066    # passes until the stone hits its own ADD
RELAY = 2259   # from a first bomb to its second
STREAM = 4654  # the pointer of its trail of decrements
HOP1B = 540    # from a sheet to its first copy
SPLATB = 5130  # where each sheet drops its bombs
CREW = 8       # processes that run in step
RING = 2667    # between the 3 points of an imp ring

label("open"); seq.i(f"found+{BASE}", f"found+{BASE}+{REACH}")  # probe 1
jmp("which")                                                 # found is right as it stands
seq.i(f"found+{BASE}*{MID}", f"found+{BASE}*{MID}+{REACH}")  # probe 2
jmp("once")                                                  # multiply by MID
seq.i(f"found+{BASE}*({MID}-1)", f"found+{BASE}*({MID}-1)+{REACH}")  # probe 3
jmp("once", predec("table"))                                 # by MID less one
seq.i(f"found+{BASE}*({MID}+1)", f"found+{BASE}*({MID}+1)+{REACH}")  # probe 4
jmp("once", postinc("table"))                                # by MID plus one
seq.i(f"found+{BASE}*{LOW}", f"found+{BASE}*{LOW}+{REACH}")  # probe 5
jmp("once", apredec("once"))                                 # by the row above
seq.i(f"found+{BASE}*{HIGH}", f"found+{BASE}*{HIGH}+{REACH}")  # probe 6
jmp("once", apostinc("once"))                                # by the row below
seq.i(f"found+{BASE}*({LOW}-1)", f"found+{BASE}*({LOW}-1)+{REACH}")  # probe 7
djn.b("once", apredec("once"))                               # by the row above, less one
seq.i(f"found+({BASE}-1)*{MID}", f"found+({BASE}-1)*{MID}+{REACH}")  # probe 8
jmp("once", predec("found"))                                 # lower BASE first
seq.i(f"found+({BASE}+1)*{MID}", f"found+({BASE}+1)*{MID}+{REACH}")  # probe 9
jmp("once", postinc("found"))                                # raise BASE first
seq.i(f"found+{BASE}*{EXTRA}%CORESIZE*{MID}", f"found+{BASE}*{EXTRA}%CORESIZE*{MID}+{REACH}")  # probe 10
jmp("twice")                                                 # multiply by both factors
seq.i(f"found+{BASE}*({EXTRA}-1)%CORESIZE*{MID}", f"found+{BASE}*({EXTRA}-1)%CORESIZE*{MID}+{REACH}")  # probe 11
jmp("twice", apredec("table"))                               # with EXTRA less one
seq.i(f"found+{BASE}*({EXTRA}+1)%CORESIZE*{MID}", f"found+{BASE}*({EXTRA}+1)%CORESIZE*{MID}+{REACH}")  # probe 12
jmp("twice", apostinc("table"))                              # with EXTRA plus one
seq.i(f"found+{BASE}*{EXTRA}%CORESIZE*{LOW}", f"found+{BASE}*{EXTRA}%CORESIZE*{LOW}+{REACH}")  # probe 13
jmp("twice", apredec("once"))                                # with the row above
seq.i(f"found+{BASE}*{EXTRA}%CORESIZE*{HIGH}", f"found+{BASE}*{EXTRA}%CORESIZE*{HIGH}+{REACH}")  # probe 14
jmp("twice", apostinc("once"))                               # with the row below
seq.i(f"found+{BASE}*{EXTRA}%CORESIZE*({MID}-1)", f"found+{BASE}*{EXTRA}%CORESIZE*({MID}-1)+{REACH}")  # probe 15
jmp("twice", predec("table"))                                # with MID less one
seq.i(f"found+{BASE}*{EXTRA}%CORESIZE*({MID}+1)", f"found+{BASE}*{EXTRA}%CORESIZE*({MID}+1)+{REACH}")  # probe 16
jmp("twice", postinc("table"))                               # with MID plus one
jmp("start")                                                 # nothing seen
dat(imm(0), imm(LOW))                                        # the table of factors: row above
label("table"); dat(imm(EXTRA), imm(MID))                    # middle row
label("shell"); dat(apredec(VOLLEY * SPREAD), imm(HIGH))     # row below, and the quickscan's bomb
label("twice"); mul.ab("table", "found")                     # apply the second factor
label("once"); mul.b("table", "found")                       # apply the chosen row
label("which"); sne.i("open-50", ind("found"))               # is the probe's first cell empty?
add.ab(imm(REACH), "found")                                  # then the enemy is at its second
label("volley"); mov.i("shell", ind("found"))                # bomb downwards from the find
label("found"); mov.i("shell", aind(BASE))                   # and, through that bomb, down towards it
sub.ab(imm(SPREAD), "found")                                 # move both aims
djn.b("volley", imm(VOLLEY))                                 # until the volley is spent

label("start"); spl(1)                    # 2 processes
spl(1)                                    # 4 processes
spl(1)                                    # 8 processes
mov.i(predec("go"), apredec("go"))        # copy the relay-stone, last cell first
label("go"); spl(HOME, f"body+{CREW}")    # and start it there
spl(aind("go"))                           # twice over
mov.i(predec("goB"), apredec("goB"))      # copy the silk-loop, last cell first
label("goB"); jmp(AWAY, f"bodyB+{CREW}")  # and leave for it

label("body"); spl(imm(0), imm(0))                         # feed the loop, whose cells then run last to first
label("throw"); mov.i("rock", ind("relay"))                # drop a bomb
label("aim"); add.ab(imm(STEP), "relay")                   # aim the next, until a bomb lands here
label("relay"); mov.i("rock", aind(f"aim-{STEP}*{TIME}"))  # drop another where the last one points
djn.f("throw", predec(STREAM))                             # loop, and decrement a trail of cells
dat(0, 0)                                                  # empty
dat(0, 0)                                                  # empty
label("rock"); dat(RELAY, postinc(1))                      # in place of the ADD, it steps the aim by one: a clear

label("bodyB"); spl(ind(0), HOP1B)                  # send the processes ahead
mov.i(apostinc("bodyB"), postinc("bodyB"))          # and lay the sheet under them, a cell each
mov.i("inkB", apostinc(SPLATB))                     # bomb through a distant cell
mov.i("inkB", postinc("bodyB"))                     # and behind the copy
jmp("bodyB", apredec("bodyB"))                      # rewind, and go again
label("inkB"); dat(predec(RING), predec(2 * RING))  # the bomb
dat(0, 0)                                           # empty
dat(0, 0)                                           # empty

org("open")
