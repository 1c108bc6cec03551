# After McIlroy's organism of 1961: too small to breed, and under the original
# twenty protected cells too small to be killed.
NAME = "Hunter"
SIZE = 15
PROTECTED = range(SIZE)

def turn():
    kin, cells = species(), arena()
    while True:
        target = random(cells)
        owner, _, _ = probe(target)
        if owner != 0 and owner != kin:
            kill(target)
