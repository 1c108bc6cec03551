"""Probes at random, kills any rival that it finds, and breeds wherever there is room."""

from darwin import arena, claim, kill, probe, random, species

NAME = "Breeder"
SIZE = 30
PROTECTED = range(20)


def turn() -> None:
    kin, cells = species(), arena()
    while True:
        target = random(cells)
        owner, bot, top = probe(target)
        if owner == kin:
            continue
        if owner != 0:
            kill(target)
        if top - bot >= SIZE:
            claim(bot)
