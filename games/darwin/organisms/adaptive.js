// After Morris's organism of 1961: it learns where its enemies are not protected.
const NAME = "Adaptive";
const SIZE = 44;
const PROTECTED = [1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31, 33, 35, 37, 39];

// The cells in which it keeps what it knows. A child starts with a copy.
const BADGE = 0; // marks it for its kin, who can probe this cell safely
const OFFSET = 1; // where it probes a stranger
const RISK = 2; // 1 during that probe, so still 1 if the probe lost control

function turn() {
  const me = here();
  const kin = species();
  const cells = arena();
  const badge = 1961 + kin;
  poke(me + BADGE, badge);
  if (peek(me + RISK) === 1) {
    poke(me + OFFSET, random(SIZE));
    poke(me + RISK, 0);
  }
  // The top of each probe is the first cell of the next organism along.
  let next = me;
  while (left() >= 3) {
    const stranger = peek(next + BADGE) !== badge;
    let target = next;
    if (stranger) {
      target = Math.min(next + peek(me + OFFSET), cells - 1);
      poke(me + RISK, 1);
    }
    const { owner, bot, top } = probe(target);
    poke(me + RISK, 0);
    let room = bot;
    if (owner === kin) room = target + SIZE;
    else if (owner !== 0) kill(target);
    else if (stranger) poke(me + OFFSET, random(SIZE)); // it overshot
    if (top - room >= SIZE) claim(room);
    next = top % cells;
  }
}
