"""The functions of a Darwin organism, for editors and type checkers."""

def probe(address: int, /) -> tuple[int, int, int]:
    """Return (owner, bot, top), or lose control if the cell is protected."""

def kill(address: int, /) -> None:
    """Destroy the organism that the latest probe found at this address."""

def claim(origin: int, /) -> None:
    """Make a child in vacant cells, between the latest probe's bot and top."""

def peek(address: int, /) -> int:
    """Read any cell."""

def poke(address: int, value: int, /) -> None:
    """Write a cell of this organism, or of a child claimed in this turn."""

def here() -> int:
    """Return the address of this organism's first cell."""

def species() -> int:
    """Return the number of its species, from 1."""

def arena() -> int:
    """Return the number of cells."""

def left() -> int:
    """Return how many more probes, kills and claims the species can make."""

def random(n: int, /) -> int:
    """Return a number from 0 to n-1."""
