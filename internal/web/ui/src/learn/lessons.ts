// The tutorial. In its prose, `backquotes` mark code.

import type { Source } from "../setup";

export interface Lesson {
  id: string;
  title: string;
  prose: string[];
  /** A hill or the shape of a torus. */
  rules: string;
  example: Source;
  /** A warrior of the library, if the example does not run alone. */
  opponent?: string;
  /** In cycles a second. */
  speed: number;
  challenge: string;
  answer: string;
}

function redcode(name: string, code: string): Source {
  return { language: "red", source: `;name ${name}\n;assert 1\n${code}` };
}

export const lessons: Lesson[] = [
  {
    id: "core",
    title: "The core",
    prose: [
      "In Core War, programs fight inside one memory, the core. It is a ring of cells: after the last comes the first. Each cell holds one instruction, and a program, called a warrior, is a few cells long.",
      "There are no absolute addresses. `0` means this cell, `1` the next and `-1` the one before. So `mov 0, 1` copies this very instruction into the next cell. Then the next cell runs, and does the same. That is the Imp, the smallest warrior that moves.",
      "Press Run, or step with the arrow buttons. This core has only 80 cells, drawn in rows. The white square is the process: the cell that runs next. A `;` starts a comment, and two are special: `;name` names the warrior, and `;assert` says which cores it suits, here all.",
    ],
    rules: "nano",
    example: redcode("Imp", "\nimp     mov     0, 1\n"),
    speed: 10,
    challenge: "Change the 1 to a 2. Why does the imp not get far?",
    answer: "It copies itself two cells on, but the process moves only one, and that cell is empty.",
  },
  {
    id: "death",
    title: "How warriors die",
    prose: [
      "A process dies when it runs a `dat`. The empty core is full of them, so a warrior that runs off the end of its code is finished. A warrior with no process left has lost.",
      "A word at the start of a line is a label. The assembler turns it into the distance to that line, so you need not count cells. `jmp` continues at the cell that it names, and `nop` does nothing.",
    ],
    rules: "nano",
    example: redcode("Lemming", "\nstart   nop     0\n        nop     0\n        nop     0   ; and then?\n"),
    speed: 3,
    challenge: "Keep it alive: add the line `jmp start` at the end.",
    answer: "The process now goes round the four lines for ever, and survives to the cycle limit.",
  },
  {
    id: "bombs",
    title: "Throwing bombs",
    prose: [
      "To win, put a `dat` where the enemy is about to run. You do not know where that is, so the simplest attack bombs everywhere.",
      "An instruction has two operands, A and B, each with a number: its field. `#` makes an operand a plain number, so `add #STEP, bomb` adds to the bomb's B field. `@` follows a pointer, so `mov bomb, @bomb` copies the bomb to wherever that field points. `equ` gives a number a name.",
      "The step and the size of this core, 8,000, are both multiples of 4. So the bombs fall on every fourth cell, and always miss the three lines of the loop. Bombers like this are called stones. Warriors take turns, one instruction each; a turn for everyone is a cycle.",
    ],
    rules: "94",
    example: redcode("Pebble", "\nSTEP    equ     3044\n\nloop    add     #STEP, bomb\n        mov     bomb, @bomb\n        jmp     loop\nbomb    dat     #0, #0\n"),
    opponent: "cmp-scanner",
    speed: 1000,
    challenge: "A step of 4 hits the same cells in the end. Why does it do so much worse?",
    answer: "It creeps through the core from one end, so an enemy on the far side has thousands of cycles to strike first. A large step soon leaves no big gap anywhere.",
  },
  {
    id: "modes",
    title: "Pointers that move",
    prose: [
      "`>` is like `@`, but adds 1 to the pointer afterwards, and `<` takes 1 off beforehand. So a single `mov` can lay a carpet. `*`, `}` and `{` do the same with a cell's A field.",
      "A modifier after the opcode says what is copied or compared: `.i` is the whole instruction, `.a` and `.b` one field, `.f` both. Without one, the assembler picks the likely one.",
      "This core clear overwrites one cell after another. Its bomb holds a 4, so when the carpet comes round and lands on the pointer, the pointer is reset and skips the code.",
    ],
    rules: "nano",
    example: redcode("Broom", "\nptr     dat     0, 4\nsweep   mov.i   bomb, >ptr\n        jmp     sweep\nbomb    dat     0, 4\n        end     sweep\n"),
    speed: 30,
    challenge: "Change the 4 in the bomb to 0, and watch what happens after one lap.",
    answer: "The pointer is reset to 0, so it points at itself. From then on the clear bombs only that cell: alive, but harmless.",
  },
  {
    id: "processes",
    title: "Many processes",
    prose: [
      "`spl` starts another process, and both go on. A warrior's processes take its turns one after another, so more of them make it harder to kill but no faster.",
      "That makes `spl` a weapon too. An enemy that runs your `spl 0` splits again and again, until its useful processes hardly get a turn. It is stunned, and can be finished at leisure.",
      "The chart under the core shows the number of processes. Drag along it to move through the round.",
    ],
    rules: "nano",
    example: redcode("Hydra", "\nstart   spl     0           ; feeds the loop\nloop    add     #5, bomb\n        mov     bomb, @bomb\n        jmp     loop\nbomb    dat     #0, #0\n"),
    speed: 30,
    challenge: "Take out the `spl` line. Do the bombs fall more slowly?",
    answer: "No, they fall a little faster. The processes share one turn a cycle, and the `spl` used some of those turns. What it bought was endurance.",
  },
  {
    id: "paper",
    title: "Paper wraps stone",
    prose: [
      "A paper copies itself, and each copy does the same. A stone kills one copy at a time, and cannot keep up.",
      "This one first makes eight processes that run in step. `spl @0` sends them all to where the copy will be, and then each runs the `mov` once and writes one cell of it, just in time. The style is called silk.",
    ],
    rules: "94",
    example: redcode(
      "Leaflet",
      `
        spl     1           ; 2 processes
        spl     1           ; 4
        spl     1           ; 8
one     spl     @0, 2365
        mov     }one, >one
two     spl     @0, 1871
        mov     }two, >two
        mov     ink, >3011  ; bomb a little
        mov     {two, <back ; a third copy
back    jmp     @0, 4219
ink     dat     <1, <2
`,
    ),
    opponent: "dwarf",
    speed: 1000,
    challenge: "Other distances give quite different papers. Open it in the arena and play a match to compare them.",
    answer: "Distances that share a large factor with the core's size make the copies land on each other, and the paper spreads badly. `redmars tune` searches for good ones.",
  },
  {
    id: "scissors",
    title: "Scissors cut paper",
    prose: [
      "A scanner looks before it strikes. `sne` skips the next instruction if two cells differ, and in an empty core they differ only where somebody has been.",
      "Once it has found something, this one sweeps the core from there with `spl` to stun every copy, and then with `dat` to kill. Being longer and slower than a stone, a scanner tends to lose to one. Stone, paper and scissors: no single strategy beats them all.",
    ],
    rules: "94",
    example: redcode(
      "Snips",
      `
ptr     dat     20, 28      ; the probe
step    dat     16, 16
kill    dat     0, 12
stun    spl     #0, 12
scan    add.f   step, ptr
        sne.i   *ptr, @ptr  ; found something?
        jmp     scan
sweep   mov.i   stun, >ptr
        djn.b   sweep, #7990
clear   mov.i   kill, >ptr
        jmp     clear
        end     scan
`,
    ),
    opponent: "mice",
    speed: 3000,
    challenge: "Make the first sweep use `kill` too. Is that enough against a paper?",
    answer: "No. The paper that it has not reached yet goes on breeding at full speed, and copies itself back into the cleared part.",
  },
  {
    id: "gates",
    title: "Stopping imps",
    prose: [
      "An imp is hard to bomb, since it writes each cell just before it runs it. And when it overruns you, you become an imp too, and the round is a tie.",
      "A gate catches it. Operands take effect even where the instruction ignores them, so this `jmp` decrements the same cell in every cycle. The imp arrives there as `mov 0, 0`, fails to copy itself, and runs into empty core.",
    ],
    rules: "94",
    example: redcode("Gate", "\nwait    jmp     wait, <-10\n"),
    opponent: "imp",
    speed: 1000,
    challenge: "Remove the `<`, open it in the arena, and watch the avatars.",
    answer: "Without the decrement the imp overwrites the `jmp`. The gate becomes an imp too, and the round is a tie.",
  },
  {
    id: "scripts",
    title: "Warriors as scripts",
    prose: [
      "A warrior can also be a JavaScript or Python program that writes Redcode. It runs once, before the battle, so its loops and arithmetic cost no cycles.",
      "This one works out the step of an imp spiral: several imps, spread round the core, that write each other's next instruction. Unlike a lone imp, a spiral can kill. In the arena, Convert turns any warrior into any of these languages.",
    ],
    rules: "94",
    example: {
      language: "js",
      source: `name("Whirl");

const arms = 3;
let step = 1; // after one step for each arm, it must be one cell on
while ((step * arms) % CORESIZE !== 1) step++;

for (let n = 1; n < 3 * arms; n *= 2) spl(1);
spl(2);
jmp("imp"); // each process leaves a step further on
add.a(imm(step), -1);
dat(0, 0);
label("imp");
mov.i(imm(0), step);
`,
    },
    opponent: "dwarf",
    speed: 1000,
    challenge: "Give it 7 arms. With 4 there is no such step, and the sandbox stops the endless loop.",
    answer: "Seven arms work as well, with a step of 1143. The step times the arms must be one more than a multiple of 8,000, which no even number of arms can manage.",
  },
  {
    id: "planes",
    title: "Planes and volumes",
    prose: [
      "A core can have two or three axes, each of which wraps round. `[0,1]` is the cell one row down, and `trn` turns a process so that it runs that way.",
      "This warrior starts two imps, one along its row and one down a column. Open it in the arena and choose 3D to see why such a core is called a torus.",
    ],
    rules: "100x80",
    example: redcode("Crossroads", "\n        mov     down, turn+[0,1]\n        spl     across\nturn    trn     [0,1]\ndown    mov.i   #0, [0,1]\nacross  mov.i   #0, 1\n"),
    speed: 30,
    challenge: "What happens where the two imps cross?",
    answer: "Nothing, as long as they pass at different times: each writes its next cell just before it runs it.",
  },
];
