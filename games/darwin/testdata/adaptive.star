# The built-in adaptive organism.
NAME = "Adaptive"
SIZE = 44
PROTECTED = range(1, 40, 2)
BADGE, OFFSET, RISK = 0, 1, 2

def turn():
    me, kin, cells = here(), species(), arena()
    badge = 1961 + kin
    poke(me + BADGE, badge)
    if peek(me + RISK) == 1:
        poke(me + OFFSET, random(SIZE))
        poke(me + RISK, 0)
    following = me
    while left() >= 3:
        stranger = peek(following + BADGE) != badge
        target = following
        if stranger:
            target = min(following + peek(me + OFFSET), cells - 1)
            poke(me + RISK, 1)
        owner, room, top = probe(target)
        poke(me + RISK, 0)
        if owner == kin:
            room = target + SIZE
        elif owner != 0:
            kill(target)
        elif stranger:
            poke(me + OFFSET, random(SIZE))
        if top - room >= SIZE:
            claim(room)
        following = top % cells
