//go:build amd64 && !purego

// The lanes kernel: one step of sixteen rounds at a time, whatever their instructions, with no jump that depends on them.
//
// A lane has 32 bits. Those of a cell, and of most values here, are two words: for the A field or
// operand below, and for B above. Cells are read and written lane by lane, which beats the gather
// and scatter instructions. A step has four stages, and each is run for all groups before the next,
// so that one group's loads are under way while another waits for its own.

#include "textflag.h"
#include "go_asm.h"

#define STATE  R8
#define CELLS  DI
#define GROUP  BX
#define HEADS  SI  // of the role's queues
#define QUEUES DX  // the same, from the group's first lane on
#define ROLE   R9  // its offset in a group's counts
#define ENDED  R10
#define LAST   R11 // the end of the groups

#define SIZES    Z31 // in both words
#define FIELDS   Z30
#define LOW      Z29
#define ONES     Z28 // in both words
#define MOST     Z27 // processes
#define OPS_0    Z26
#define OPS_1    Z25
#define MODES_0  Z24
#define MODES_1  Z23
#define BUMPS    Z22
#define PARTS    Z21
#define OUTWARD  Z20 // that flag of both operands
#define INDIRECT Z19
#define BASE     Z14 // the index of each lane's first cell, in both words
#define ONWARD   Z11 // from that of one group to the next

// The flags of lanes_forms_amd64.go, by their place in a nibble. The others are shifted there first.
#define BIT_0 Z15
#define BIT_1 Z16
#define BIT_2 Z17
#define BIT_3 Z18

#define VIA_B    BIT_0
#define BEFORE   BIT_1
#define CROSSED  BIT_2
#define WRITES   BIT_0
#define ADDS     BIT_1
#define NEGATES  BIT_2
#define COUNTS   BIT_3
#define MULTIPLY BIT_1
#define QUOTIENT BIT_2
#define DIVIDES  BIT_0
#define DIES     BIT_1
#define SPLITS   BIT_2
#define JUMPS    BIT_3
#define COMPARES BIT_0
#define UNLESS   BIT_1
#define SKIPS    BIT_2
#define ORDERS   BIT_3

#define SPREAD(value, to) MOVL $(value), AX; VPBROADCASTD AX, to
#define WRAP(x, scratch) VPSUBW SIZES, x, scratch; VPMINUW scratch, x, x

// KEEP takes the bits of x that are outside the mask from other.
#define KEEP(mask, other, x) VPTERNLOGD $0xe4, mask, other, x

// REPLACE moves a value to x in the lanes that have a flag.
#define REPLACE(flag, flags, value, x) VPTESTMD flag, flags, K4; VMOVDQA32 value, K4, x

// GATHER loads two values for each lane, into Z0 and Z4. INDEX(lane) readies the addresses (CELLS)(AX*4) and SECOND(lane).
#define FOUR(INDEX, SECOND, n, x, y) \
	INDEX(n); VPBROADCASTD (CELLS)(AX*4), x; VPBROADCASTD SECOND(n), y; \
	INDEX(n+1); VPBROADCASTD (CELLS)(AX*4), K1, x; VPBROADCASTD SECOND(n+1), K1, y; \
	INDEX(n+2); VPBROADCASTD (CELLS)(AX*4), K2, x; VPBROADCASTD SECOND(n+2), K2, y; \
	INDEX(n+3); VPBROADCASTD (CELLS)(AX*4), K3, x; VPBROADCASTD SECOND(n+3), K3, y
#define JOIN(a, b, c, d) VSHUFI32X4 $0, b, a, a; VSHUFI32X4 $0, d, c, c; VSHUFI32X4 $0x88, c, a, a
#define GATHER(INDEX, SECOND) \
	FOUR(INDEX, SECOND, 0, Z0, Z4); FOUR(INDEX, SECOND, 4, Z1, Z5); FOUR(INDEX, SECOND, 8, Z2, Z6); FOUR(INDEX, SECOND, 12, Z3, Z7); \
	JOIN(Z0, Z1, Z2, Z3); JOIN(Z4, Z5, Z6, Z7)

#define QUEUED(n)   (2*const_queueLength*(n))(QUEUES)
#define OF_B(n)     (CELLS)(CX*4)
#define PROCESS(n)  MOVWLZX QUEUED(n), AX
#define POINTERS(n) MOVWLZX (laneGroup_pointers+4*(n))(GROUP), AX; MOVWLZX (laneGroup_pointers+4*(n)+2)(GROUP), CX
#define TARGETS(n)  MOVWLZX (laneGroup_targets+4*(n))(GROUP), AX; MOVWLZX (laneGroup_targets+4*(n)+2)(GROUP), CX

// BUMP gives a pointer's cell as its mode leaves it.
#define BUMP(cell, mode, to) \
	VPERMD BUMPS, mode, to; VPANDD FIELDS, cell, Z7; VPADDW Z7, to, to; WRAP(to, Z7); KEEP(FIELDS, cell, to)

// DIVIDE does MUL, DIV and MOD for one word. Floats are exact here, since a product is below 2^20.
#define DIVIDE(shift) \
	VPSLLD $(16-shift), Z7, Z0; VPSRLD $16, Z0, Z0; VPSLLD $(16-shift), Z6, Z4; VPSRLD $16, Z4, Z4; \
	VPTESTMD MULTIPLY, Z1, K4; VPMADDWD Z4, Z0, K4, Z0; VPSRLD $16, SIZES, K4, Z4; \
	VCVTDQ2PS Z0, Z9; VCVTDQ2PS Z4, Z10; VDIVPS Z10, Z9, Z9; VCVTTPS2DQ Z9, Z9; \
	VPMULLD Z9, Z4, Z10; VPSUBD Z10, Z0, Z0; REPLACE(QUOTIENT, Z1, Z9, Z0); \
	VPSLLD $shift, LOW, Z9; VPSLLD $shift, Z0, Z0; \
	VPTESTNMD Z4, Z4, K5, K4; VMOVDQA32 Z5, K4, Z0; VPTESTMD Z9, Z3, K4, K4; KORW K4, K7, K7; \
	VPTERNLOGD $0xd8, Z9, Z0, K5, Z8

#define PUT(index, value, n) MOVWLZX (index+4*(n))(GROUP), AX; MOVL (value+4*(n))(GROUP), CX; MOVL CX, (CELLS)(AX*4)
#define STORE(n) \
	PUT(laneGroup_pointers, laneGroup_bumpedA, n); PUT(laneGroup_pointers+2, laneGroup_bumpedB, n); PUT(laneGroup_targets+2, laneGroup_result, n); \
	MOVWLZX (laneGroup_counts+4*(n)+2)(GROUP)(ROLE*1), AX; MOVL (laneGroup_pushed+4*(n))(GROUP), CX; MOVL CX, QUEUED(n)(AX*2)
#define STORE_FOUR(n) STORE(n); STORE(n+1); STORE(n+2); STORE(n+3)

#define FIRST_GROUP LEAQ laneState_groups(STATE), GROUP; MOVQ HEADS, QUEUES; VMOVDQU32 laneState_bases(STATE), BASE
#define NEXT_GROUP(stage) \
	VPADDW ONWARD, BASE, BASE; ADDQ $(2*const_queueLength*const_groupLanes), QUEUES; ADDQ $laneGroup__size, GROUP; CMPQ GROUP, LAST; JNE stage

TEXT ·playLanes(SB), NOSPLIT, $0-16
	MOVQ state+0(FP), STATE
	LEAQ laneState_cells(STATE), CELLS
	LEAQ (laneState_groups+const_groupCount*laneGroup__size)(STATE), LAST
	VPBROADCASTW laneState_size(STATE), SIZES
	VPBROADCASTD laneState_processes(STATE), MOST
	VMOVDQU32    laneState_operations(STATE), OPS_0
	VMOVDQU32    (laneState_operations+64)(STATE), OPS_1
	VMOVDQU32    laneState_modes(STATE), MODES_0
	VMOVDQU32    (laneState_modes+64)(STATE), MODES_1
	VMOVDQU32    laneState_bumps(STATE), BUMPS
	VMOVDQU32    laneState_parts(STATE), PARTS
	SPREAD(const_fieldMask*0x10001, FIELDS); SPREAD(0xffff, LOW); SPREAD(0x10001, ONES)
	SPREAD(const_outward*0x1000001, OUTWARD); SPREAD(const_indirect*0x1000001, INDIRECT)
	SPREAD(1, BIT_0); SPREAD(2, BIT_1); SPREAD(4, BIT_2); SPREAD(8, BIT_3)
	VPBROADCASTD laneState_groupStride(STATE), ONWARD
	MOVL $0x2222, AX; KMOVW AX, K1; KSHIFTLW $1, K1, K2; KSHIFTLW $2, K1, K3

cycle:
	MOVL laneState_head(STATE), AX
	LEAQ laneState_queues(STATE)(AX*2), HEADS
	XORL ROLE, ROLE

step:
	FIRST_GROUP

	// Fetch the instruction, and find the cells that its two fields point at.
fetch:
	GATHER(PROCESS, QUEUED)
	VPROLD    $16, Z4, Z5
	KEEP(LOW, Z5, Z4)
	VPSUBW    BASE, Z4, Z4
	VMOVDQU32 Z4, laneGroup_pc(GROUP)
	VPSRLW    $const_fieldBits, Z0, Z1
	VMOVDQA32 Z1, Z2
	VPERMI2W  OPS_1, OPS_0, Z1
	VPERMI2W  MODES_1, MODES_0, Z2
	VPTERNLOGD $0xd8, LOW, Z2, Z1
	VMOVDQU32 Z1, laneGroup_flags(GROUP)
	VPANDD    FIELDS, Z0, Z0
	VPTESTMW  OUTWARD, Z2, K4
	VPADDW    Z0, Z4, K4, Z4
	WRAP(Z4, Z5)
	VPADDW    BASE, Z4, Z4
	VMOVDQU32 Z4, laneGroup_pointers(GROUP)
	NEXT_GROUP(fetch)
	FIRST_GROUP

	// Change the pointers, and follow them. Nothing is stored yet, so B takes its cell from A if it is the same one.
follow:
	GATHER(POINTERS, OF_B)
	VMOVDQU32 laneGroup_flags(GROUP), Z1
	VPSLLD    $16, Z1, Z2
	KEEP(LOW, Z2, Z1)
	VPSRLD    $8, Z1, Z2
	VMOVDQU32 laneGroup_pointers(GROUP), Z3
	BUMP(Z0, Z1, Z5)
	VPROLD    $16, Z3, Z7
	VPCMPEQD  Z7, Z3, K4
	VMOVDQA32 Z5, K4, Z4
	BUMP(Z4, Z2, Z6)
	REPLACE(BEFORE, Z1, Z5, Z0)
	REPLACE(BEFORE, Z2, Z6, Z4)
	VMOVDQU32 Z5, laneGroup_bumpedA(GROUP)
	VMOVDQU32 Z6, laneGroup_bumpedB(GROUP)
	VPTESTMD  VIA_B, Z1, K4
	VPSRLD    $16, Z0, K4, Z0
	VPTESTNMD VIA_B, Z2, K4
	VPSLLD    $16, Z4, K4, Z4
	KEEP(LOW, Z4, Z0)
	VPANDD    FIELDS, Z0, Z0
	VPSUBW    BASE, Z3, Z3
	VPTESTMW  INDIRECT, Z1, K4
	VPADDW    Z0, Z3, K4, Z3
	WRAP(Z3, Z7)
	VPADDW    BASE, Z3, Z3
	VMOVDQU32 Z3, laneGroup_targets(GROUP)
	NEXT_GROUP(follow)
	FIRST_GROUP

operate:
	// Z0 and Z4 become the operands' copies, and Z5 the cell that is written, each with the changes that came before it.
	GATHER(TARGETS, OF_B)
	VMOVDQU32 laneGroup_flags(GROUP), Z6
	VMOVDQU32 laneGroup_targets(GROUP), Z12
	VMOVDQU32 laneGroup_pointers(GROUP), Z2
	VMOVDQU32 laneGroup_bumpedA(GROUP), Z7
	VPXORD    Z12, Z2, Z3
	VPTESTMD  BEFORE, Z6, K4
	VPTESTNMD LOW, Z3, K4, K4
	VMOVDQA32 Z7, K4, Z0
	VPSRLD    $16, Z3, Z3
	VPTESTNMD Z3, Z3, K5
	VPSRLD    $16, Z12, Z3
	VPXORD    Z2, Z3, Z3
	VPTESTNMD LOW, Z3, K4
	VMOVDQA32 Z7, K4, Z4
	VPBLENDMD laneGroup_bumpedB(GROUP), Z4, K5, Z5
	VPSRLD    $8, Z6, Z1
	REPLACE(BEFORE, Z1, Z5, Z4)

	// Z1, Z2 and Z13 are nibbles of flags, Z3 the parts that the modifier names, and Z6 and Z7 the operands' fields.
	VPSRLD    $16, Z6, Z1
	VPERMD    PARTS, Z1, Z3
	VPTESTMD  CROSSED, Z1, K4
	VPROLD    $16, Z0, K4, Z0
	VPSRLD    $20, Z6, Z1
	VPSRLD    $24, Z6, Z2
	VPSRLD    $28, Z6, Z13
	VPANDD    FIELDS, Z0, Z6
	VPANDD    FIELDS, Z4, Z7

	// Z8 is what to write.
	VMOVDQA32 Z6, Z8
	VPTESTMD  NEGATES, Z1, K4
	VPSUBD    Z6, SIZES, K4, Z8
	VPADDW    Z7, Z8, Z8
	WRAP(Z8, Z9)
	VPTESTMD  ADDS, Z1, K4
	VPBLENDMD Z8, Z0, K4, Z8
	VPANDD    FIELDS, Z5, Z9
	VPSUBW    ONES, Z9, Z9
	VPADDW    SIZES, Z9, Z10
	VPMINUW   Z10, Z9, Z9
	VPTESTMD  COUNTS, Z1, K5
	VMOVDQA32 Z9, K5, Z8

	// K6 is whether to jump or skip: whether B equals 0, or 1, or A, or is above A.
	VPTESTMD    COMPARES, Z13, K4
	VMOVDQA32.Z Z0, K4, Z9
	VMOVDQA32   ONES, K5, Z9
	VPXORD      Z4, Z9, Z9
	VPSUBW      Z7, Z6, Z10
	VPSRAW      $15, Z10, Z10
	VPTESTMD    ORDERS, Z13, K4
	VPTERNLOGD  $0x33, Z10, Z10, K4, Z9
	VPTESTNMD   Z3, Z9, K6
	VPTESTMD    UNLESS, Z13, K4
	KXORW       K4, K6, K6

	// K7 is whether the process ends.
	VPTESTMD DIES, Z2, K7
	VPTESTMD DIVIDES, Z2, K5
	KORTESTW K5, K5
	JNE      divide

divided:
	KEEP(Z3, Z5, Z8)
	REPLACE(WRITES, Z1, Z8, Z5)
	VMOVDQU32 Z5, laneGroup_result(GROUP)

	// Two entries are always pushed, of which the count keeps none, one or both.
	VPADDW    laneGroup_pc(GROUP), ONES, Z0
	VPTESTMD  SKIPS, Z13, K6, K4
	VPADDD    ONES, Z0, K4, Z0
	WRAP(Z0, Z4)
	VPADDW    BASE, Z0, Z0
	VPTESTMD  JUMPS, Z2, K6, K4
	VMOVDQA32 Z12, K4, Z0
	VPSLLD    $16, Z12, Z12
	KEEP(LOW, Z12, Z0)
	VMOVDQU32 Z0, laneGroup_pushed(GROUP)
	VPANDD    laneGroup_counts(GROUP)(ROLE*1), LOW, Z0
	VPSLLD    $16, Z0, Z4
	VPSUBD    BIT_0, Z0, K7, Z0
	VPTESTMD  SPLITS, Z2, K4
	VPADDD    BIT_0, Z0, K4, Z0
	VPMINUD   MOST, Z0, Z0
	VPORD     Z4, Z0, Z0
	VMOVDQU32 Z0, laneGroup_counts(GROUP)(ROLE*1)
	NEXT_GROUP(operate)
	FIRST_GROUP

store:
	STORE_FOUR(0); STORE_FOUR(4); STORE_FOUR(8); STORE_FOUR(12)
	NEXT_GROUP(store)

	ADDQ $(2*const_queueLength*const_laneCount), HEADS
	XORL $64, ROLE
	JNE  step

	// Collect the lanes that have run out of processes or of cycles, the last group's first.
	XORL ENDED, ENDED

ending:
	SUBQ      $laneGroup__size, GROUP
	VMOVDQU32 laneGroup_cycles(GROUP), Z0
	VPSUBD    BIT_0, Z0, Z0
	VMOVDQU32 Z0, laneGroup_cycles(GROUP)
	VPMINUW   laneGroup_counts(GROUP), Z0, Z0
	VPMINUW   (laneGroup_counts+64)(GROUP), Z0, Z0
	VPTESTNMD LOW, Z0, K4
	KMOVW     K4, AX
	SHLQ      $const_groupLanes, ENDED
	ORQ       AX, ENDED
	LEAQ      laneState_groups(STATE), AX
	CMPQ      GROUP, AX
	JNE       ending

	INCL  laneState_head(STATE)
	TESTQ ENDED, ENDED
	JNE   leave
	CMPL  laneState_head(STATE), $const_sweepCycles
	JNE   cycle

leave:
	MOVQ ENDED, ended+8(FP)
	VZEROUPPER
	RET

divide:
	DIVIDE(0)
	DIVIDE(16)
	JMP divided

TEXT ·ticks(SB), NOSPLIT, $0-8
	RDTSC
	SHLQ $32, DX
	ORQ  DX, AX
	MOVQ AX, ret+0(FP)
	RET
