import { type Child, h } from "../dom";

const eras: [string, Child][] = [
  ["1961", ["At Bell Labs, Victor Vyssotsky, Doug McIlroy and Robert Morris set machine-code organisms to probe, kill and breed under an umpire. Morris wrote one that learned where its enemies were weak, and nobody could beat it. You can ", h("a", { href: "#/darwin" }, "watch Darwin"), " here."]],
  ["1984", "A. K. Dewdney describes Core War in Scientific American. He and D. G. Jones gave it an invented machine, Redcode, in which every address is relative. The column shows Imp and Dwarf."],
  ["1986", "The International Core Wars Society holds its first tournament. Chip Wendell's Mice wins by copying itself, and founds the family of papers."],
  ["1988", "The ICWS'88 standard settles eleven opcodes and four modes. Stones, papers, scanners and vampires grow up under it."],
  ["1991", "King of the Hill servers take warriors by e-mail, and the newsgroup rec.games.corewar dissects them. Imp rings and spirals soon follow, and gates to stop them."],
  ["1994", "A draft standard adds modifiers and more modes. It is never ratified, but pMARS, the portable simulator, makes it the one that everybody plays. Silk papers appear, and P-space comes a little later."],
  ["2000s", "Hill warriors become hybrids, with a quickscan in front and constants tuned by machine. On the tiny and nano hills, evolved warriors beat written ones."],
  ["Today", "The hills still take challengers, and researchers use the game to study open-ended evolution, lately with language models as the mutators."],
];

export function history(): Child {
  return [h("h1", {}, "A short history"), h("dl", { className: "eras" }, eras.map(([year, story]) => [h("dt", {}, year), h("dd", {}, story)]))];
}
