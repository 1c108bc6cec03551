// The built-in breeder. Its turns are short, which is the worst case for a script's speed.
const NAME = "Breeder";
const SIZE = 30;
const PROTECTED = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19];

function turn() {
  for (;;) {
    const target = random(arena());
    const { owner, bot, top } = probe(target);
    if (owner === species()) continue;
    if (owner !== 0) kill(target);
    if (top - bot >= SIZE) claim(bot);
  }
}
