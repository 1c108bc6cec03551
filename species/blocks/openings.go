package blocks

import (
	"fmt"
	"strings"
)

// quickscanProbes are the cells that a quickscan looks at, and the jumps that let it work out which one it saw.
func quickscanProbes() string {
	var code strings.Builder
	for i, probe := range [][3]string{
		{"BASE", "jmp which", "found is right as it stands"},
		{"BASE*MID", "jmp once", "multiply by MID"},
		{"BASE*(MID-1)", "jmp once, <table", "by MID less one"},
		{"BASE*(MID+1)", "jmp once, >table", "by MID plus one"},
		{"BASE*LOW", "jmp once, {once", "by the row above"},
		{"BASE*HIGH", "jmp once, }once", "by the row below"},
		{"BASE*(LOW-1)", "djn.b once, {once", "by the row above, less one"},
		{"(BASE-1)*MID", "jmp once, <found", "lower BASE first"},
		{"(BASE+1)*MID", "jmp once, >found", "raise BASE first"},
		{"BASE*EXTRA%CORESIZE*MID", "jmp twice", "multiply by both factors"},
		{"BASE*(EXTRA-1)%CORESIZE*MID", "jmp twice, {table", "with EXTRA less one"},
		{"BASE*(EXTRA+1)%CORESIZE*MID", "jmp twice, }table", "with EXTRA plus one"},
		{"BASE*EXTRA%CORESIZE*LOW", "jmp twice, {once", "with the row above"},
		{"BASE*EXTRA%CORESIZE*HIGH", "jmp twice, }once", "with the row below"},
		{"BASE*EXTRA%CORESIZE*(MID-1)", "jmp twice, <table", "with MID less one"},
		{"BASE*EXTRA%CORESIZE*(MID+1)", "jmp twice, >table", "with MID plus one"},
	} {
		fmt.Fprintf(&code, "seq.i found+%s, found+%[1]s+REACH ; probe %d\n%s ; %s\n", probe[0], i+1, probe[1], probe[2])
	}
	return code.String()
}

func openings() []Block {
	return []Block{{
		Name: "quickscan", Role: Opening,
		Summary:  "Looks at 32 cells in 16 turns, and bombs around a find before a long warrior can leave home.",
		Contract: "bombs around a bait at its first probe", holds: hitsBait,
		Constants: []Constant{
			settled(address("BASE", 2114, 211, "the first probe, counted from found")),
			settled(address("LOW", 5583, 558, "the factor above the table's middle row")),
			settled(address("MID", 4136, 413, "the factor in that row")),
			settled(address("HIGH", 648, 64, "the factor below it")),
			settled(address("EXTRA", 1136, 113, "a second factor, which doubles the table's reach")),
			settled(number("REACH", 100, 60, 160, "between the two cells of a probe")),
			number("VOLLEY", 12, 4, 24, "pairs of bombs for a find"),
			number("SPREAD", 7, 3, 12, "between those bombs"),
		},
		code: "open " + quickscanProbes() + `jmp start ; nothing seen
			dat #0, #LOW ; the table of factors: row above
			table dat #EXTRA, #MID ; middle row
			shell dat {VOLLEY*SPREAD, #HIGH ; row below, and the quickscan's bomb
			twice mul.ab table, found ; apply the second factor
			once mul.b table, found ; apply the chosen row
			which sne.i open-50, @found ; is the probe's first cell empty?
			add.ab #REACH, found ; then the enemy is at its second
			volley mov.i shell, @found ; bomb downwards from the find
			found mov.i shell, *BASE ; and, through that bomb, down towards it
			sub.ab #SPREAD, found ; move both aims
			djn.b volley, #VOLLEY ; until the volley is spent`,
	}, {
		Name: "decoy", Role: Opening, ICWS88: true,
		Summary:  "Marks a run of distant cells for a scanner to waste its shot on.",
		Contract: "changes six distant cells in its first three turns", holds: func(t *trial) bool { return t.early >= 6 },
		Constants: []Constant{address("LURE", 4000, 400, "where the decoy lies")},
		code: `open mov <open+LURE, <open+LURE+2 ; decrement two cells, and copy one
			mov <open+LURE+3, <open+LURE+5 ; three more
			djn start, <open+LURE+7 ; and two on the way out`,
	}, {
		Name: "boot", Role: Boot,
		Summary:  "Copies each body to a distant place and starts it there, so that the code left behind is a decoy.",
		Contract: "runs no cell of its load file after 100 turns", holds: func(t *trial) bool { return t.lastAtHome <= 100 },
		Constants: []Constant{
			address("HOME", 3705, 370, "where the first body boots to"),
			address("AWAY", 2280, 228, "and the second, if there is one"),
			number("SHARE", 0, 0, 2, "how many whole crews of processes start a body that needs only one process"),
		},
	}}
}
