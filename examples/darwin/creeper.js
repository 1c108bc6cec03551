// Creeps up the arena from where it last stopped, killing and breeding as it goes.
const NAME = "Creeper";
const SIZE = 32;
const PROTECTED = Array.from({ length: 16 }, (_, i) => 2 * i);

function turn() {
  for (;;) {
    const target = (here() + SIZE + peek(here())) % arena();
    poke(here(), (peek(here()) + 37) % arena()); // first, since the probe may not return
    const { owner, bot, top } = probe(target);
    if (owner === species()) continue;
    if (owner !== 0) kill(target);
    if (top - bot >= SIZE) claim(bot);
  }
}
