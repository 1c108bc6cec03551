;redcode-94nop
;name 94nop Evolved
;author redmars evolve
;family hybrid
;rules 94nop
;strategy Bred from blocks. A quickscan looks at 32 cells, and then a stone and a small paper boot away.
;strategy The stone throws a second bomb through each first one and ends as a clear, while the paper keeps it alive.
;assert CORESIZE == 8000 && MAXPROCESSES >= 64

; The best.red of this command; docs/blocks.md says which warriors 94nop-train holds.
; redmars evolve --rules 94nop --against 94nop-train --seed 2 --evaluations 2400 --out run

BASE    equ     2114            ; the first probe, counted from found
LOW     equ     5583            ; the factor above the table's middle row
MID     equ     4136            ; the factor in that row
HIGH    equ     648             ; the factor below it
EXTRA   equ     1136            ; a second factor, which doubles the table's reach
REACH   equ     100             ; between the two cells of a probe
VOLLEY  equ     12              ; pairs of bombs for a find
SPREAD  equ     6               ; between those bombs
HOME    equ     1605            ; where the first body boots to
AWAY    equ     357             ; and the second, if there is one
STEP    equ     7966            ; between the first bombs
TIME    equ     1066            ; passes until the stone hits its own ADD
RELAY   equ     2259            ; from a first bomb to its second
STREAM  equ     4654            ; the pointer of its trail of decrements
HOP1B   equ     540             ; from a sheet to its first copy
SPLATB  equ     5130            ; where each sheet drops its bombs
CREW    equ     8               ; processes that run in step
RING    equ     2667            ; between the 3 points of an imp ring

open    seq.i   found+BASE, found+BASE+REACH ; probe 1
        jmp     which           ; found is right as it stands
        seq.i   found+BASE*MID, found+BASE*MID+REACH ; probe 2
        jmp     once            ; multiply by MID
        seq.i   found+BASE*(MID-1), found+BASE*(MID-1)+REACH ; probe 3
        jmp     once, <table    ; by MID less one
        seq.i   found+BASE*(MID+1), found+BASE*(MID+1)+REACH ; probe 4
        jmp     once, >table    ; by MID plus one
        seq.i   found+BASE*LOW, found+BASE*LOW+REACH ; probe 5
        jmp     once, {once     ; by the row above
        seq.i   found+BASE*HIGH, found+BASE*HIGH+REACH ; probe 6
        jmp     once, }once     ; by the row below
        seq.i   found+BASE*(LOW-1), found+BASE*(LOW-1)+REACH ; probe 7
        djn.b   once, {once     ; by the row above, less one
        seq.i   found+(BASE-1)*MID, found+(BASE-1)*MID+REACH ; probe 8
        jmp     once, <found    ; lower BASE first
        seq.i   found+(BASE+1)*MID, found+(BASE+1)*MID+REACH ; probe 9
        jmp     once, >found    ; raise BASE first
        seq.i   found+BASE*EXTRA%CORESIZE*MID, found+BASE*EXTRA%CORESIZE*MID+REACH ; probe 10
        jmp     twice           ; multiply by both factors
        seq.i   found+BASE*(EXTRA-1)%CORESIZE*MID, found+BASE*(EXTRA-1)%CORESIZE*MID+REACH ; probe 11
        jmp     twice, {table   ; with EXTRA less one
        seq.i   found+BASE*(EXTRA+1)%CORESIZE*MID, found+BASE*(EXTRA+1)%CORESIZE*MID+REACH ; probe 12
        jmp     twice, }table   ; with EXTRA plus one
        seq.i   found+BASE*EXTRA%CORESIZE*LOW, found+BASE*EXTRA%CORESIZE*LOW+REACH ; probe 13
        jmp     twice, {once    ; with the row above
        seq.i   found+BASE*EXTRA%CORESIZE*HIGH, found+BASE*EXTRA%CORESIZE*HIGH+REACH ; probe 14
        jmp     twice, }once    ; with the row below
        seq.i   found+BASE*EXTRA%CORESIZE*(MID-1), found+BASE*EXTRA%CORESIZE*(MID-1)+REACH ; probe 15
        jmp     twice, <table   ; with MID less one
        seq.i   found+BASE*EXTRA%CORESIZE*(MID+1), found+BASE*EXTRA%CORESIZE*(MID+1)+REACH ; probe 16
        jmp     twice, >table   ; with MID plus one
        jmp     start           ; nothing seen
        dat     #0, #LOW        ; the table of factors: row above
table   dat     #EXTRA, #MID    ; middle row
shell   dat     {VOLLEY*SPREAD, #HIGH ; row below, and the quickscan's bomb
twice   mul.ab  table, found    ; apply the second factor
once    mul.b   table, found    ; apply the chosen row
which   sne.i   open-50, @found ; is the probe's first cell empty?
        add.ab  #REACH, found   ; then the enemy is at its second
volley  mov.i   shell, @found   ; bomb downwards from the find
found   mov.i   shell, *BASE    ; and, through that bomb, down towards it
        sub.ab  #SPREAD, found  ; move both aims
        djn.b   volley, #VOLLEY ; until the volley is spent

start   spl     1               ; 2 processes
        spl     1               ; 4 processes
        spl     1               ; 8 processes
        mov.i   <go, {go        ; copy the relay-stone, last cell first
go      spl     HOME, body+CREW ; and start it there
        spl     *go             ; twice over
        mov.i   <goB, {goB      ; copy the silk-loop, last cell first
goB     jmp     AWAY, bodyB+CREW ; and leave for it

body    spl     #0, #0          ; feed the loop, whose cells then run last to first
throw   mov.i   rock, @relay    ; drop a bomb
aim     add.ab  #STEP, relay    ; aim the next, until a bomb lands here
relay   mov.i   rock, *aim-STEP*TIME ; drop another where the last one points
        djn.f   throw, <STREAM  ; loop, and decrement a trail of cells
        dat     0, 0            ; empty
        dat     0, 0            ; empty
rock    dat     RELAY, >1       ; in place of the ADD, it steps the aim by one: a clear

bodyB   spl     @0, HOP1B       ; send the processes ahead
        mov.i   }bodyB, >bodyB  ; and lay the sheet under them, a cell each
        mov.i   inkB, }SPLATB   ; bomb through a distant cell
        mov.i   inkB, >bodyB    ; and behind the copy
        jmp     bodyB, {bodyB   ; rewind, and go again
inkB    dat     <RING, <2*RING  ; the bomb
        dat     0, 0            ; empty
        dat     0, 0            ; empty

        end     open
