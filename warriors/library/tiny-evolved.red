;redcode-tiny
;name Tiny Evolved
;author redmars evolve
;family scanner
;rules tiny
;strategy Bred from the one-shot block. It compares pairs of cells until two differ, and sweeps
;strategy the core from there with SPLs, until its own trail of decrements switches the bomb to a DAT.
;assert CORESIZE == 800 && MAXPROCESSES >= 64

; The best.red of this command; docs/blocks.md says which warriors tiny-train holds.
; redmars evolve --rules tiny --against tiny-train --seed 3 --evaluations 24000 --out run

loop    add.f   cell,    start  ; move the probe
start   sne.i   -381,    -399   ; skip if its two cells differ
        djn.f   loop,    {271   ; else go on, and lay a decoy
cell    spl.b   #26,     <26    ; feeds the sweep, and is the probe's step
loop2   mov.i   @ptr,    >start ; drop a bomb where the probe stopped
        mov.i   @ptr,    >start ; and another
        mov.i   @ptr,    >start ; and a third
ptr     djn.b   loop2,   {ptr2  ; B chooses the bomb, until the trail decrements it
        dat.f   #-140,   #11    ; the bomb that kills
ptr2    spl.b   #386,    #11    ; the bomb that stuns

        end     start
