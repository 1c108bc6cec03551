package blocks

func scanners() []Block {
	const contract = "bombs around a bait at its first probe"
	stream := address("STREAM", 3378, 702, "the pointer of the scan's decoy trail")
	loop := choice("LOOP", "the scan's jump", "djn.f scan, <STREAM", "djn.f scan, {STREAM", "djn.b scan, <STREAM", "djn.a scan, {STREAM",
		"djn.f scan, >STREAM", "jmp scan, <STREAM", "djn.f scan, @gate", "djn.f scan, *gate", "djn.f scan, <gate", "jmp scan, }gate", "djn.b scan, #STREAM")
	const compare = `start sne.i *gate, @gate ; skip if the cells differ
		%LOOP% ; else go on`
	return []Block{{
		Name: "pair-scan", Role: Scanner, Contract: contract, holds: hitsBait, Constants: []Constant{stream, loop},
		Summary: "Compares two cells in three turns.",
		code: `scan add.f stride, gate ; move the probe
			` + compare,
	}, {
		Name: "double-scan", Role: Scanner, Contract: contract, holds: hitsBait, Constants: []Constant{stream, loop},
		Summary: "Compares four cells in five turns.",
		code: `scan add.f stride, gate ; move the probe
			start sne.i *gate, @gate ; if the cells differ, keep the probe there
			add.f stride, gate ; else move it
			sne.i *gate, @gate ; skip if the cells differ
			%LOOP% ; else go on`,
	}, {
		Name: "bomb-scan", Role: Scanner, Contract: contract, holds: hitsBait,
		Constants: []Constant{stream, loop, choice("SHOT", "the bomb and its target", "kill, }gate", "kill, >gate", "kill, {gate", "kill, <gate", "stun, }gate", "<STREAM, <gate")},
		Summary:   "Compares two cells and bombs a third in four turns.",
		code: `scan mov.i %SHOT% ; bomb where the probe has been
			add.f stride, gate ; move it
			` + compare,
	}, {
		Name: "zero-scan", Role: Scanner, Contract: contract, holds: hitsBait,
		Summary: "Tests one cell in two turns, in the least room.",
		code: `scan add.f stride, gate ; move the probe
			start jmz.f scan, @gate ; until a cell is not empty`,
	}, {
		Name: "two-way-scan", Role: Scanner, Contract: contract, holds: hitsBait,
		Summary: "Tests two cells in three turns, and aims at the one that is not empty.",
		code: `scan add.f stride, gate ; move both probes
			start jmn.f hit, @gate ; is the second cell in use?
			jmz.f scan, *gate ; or the first?
			mov.x gate, gate ; then aim at that
			hit equ (start+3)`,
	}, {
		Name: "one-shot", Role: Body, Contract: contract, holds: hitsBait,
		Summary: "A short scanner that falls into a clear whose pointer is its own probe.",
		Constants: []Constant{address("STEP", 1399, 26, "between probes"), address("FIRST", 3090, 403, "one step before the first probe"),
			number("GAP", 18, -40, 40, "between the two cells of a probe"), address("STREAM", 3378, 271, stream.Doc),
			address("FUSE", 3860, 386, "where the clear's trail of decrements begins"), address("AGAIN", 6610, 661, "where it starts after that"),
			number("SKIP", 3, 1, 24, "how far past the code each new sweep begins"),
			choice("PROBE", "the look", "gate~ sne.i FIRST~+GAP~, FIRST~ ; skip if the cells differ",
				"mov.i kill~, @gate~ ; bomb a cell\ngate~ sne.i FIRST~+GAP~, @FIRST~ ; and compare two more, one of them through that bomb"),
			choice("TIMER", "the clear's jump", "djn.b", "djn.f"),
			choice("FLOW", "how the scan's trail moves", "{", "<", ">", "}"),
			choice("SECOND", "more bombs in each pass", "mov.i @pick~, >gate~ ; and another\nmov.i @pick~, >gate~ ; and a third", "mov.i @pick~, >gate~ ; and another", "")},
		code: `body~ add.f feed~, gate~ ; move the probe
			%PROBE~%
			djn.f body~, %FLOW~%STREAM~ ; else go on, and lay a decoy
			feed~ spl #STEP~, <STEP~ ; feeds the clear, and is the step
			sweep~ mov.i @pick~, >gate~ ; drop a bomb
			%SECOND~%
			pick~ %TIMER~% sweep~, {stun~ ; the trail ends by decrementing this choice of bomb
			kill~ dat #AGAIN~, #stun~+SKIP~-gate~ ; the bomb that kills
			stun~ spl #FUSE~, #stun~+SKIP~-gate~ ; the first bomb; on the gate, each skips this code`,
	}, {
		Name: "carpet-scan", Role: Body, ICWS88: true, Contract: contract, holds: hitsBait,
		Summary: "Covers each find with SPLs and scans on, then wipes the core with DATs.",
		Constants: []Constant{address("STEP", 6146, 614, "between probes"), address("FIRST", 6408, 640, "one step before the first probe"),
			number("GAP", 20, 4, 30, "between the two cells of a probe"), number("OVER", 8, 1, 12, "how far the carpet runs past the first cell"),
			number("FINDS", 279, 10, 400, "before the clear"), address("STREAM", 6453, 645, "the pointer of the decoy trail")},
		code: `body~ add stride~, look~ ; move the probe
			look~ cmp FIRST~-GAP~, FIRST~ ; skip if the cells are alike
			slt #stride~-look~+GAP~+OVER~+1, look~ ; skip unless the find is this code
			djn body~, <STREAM~ ; go on, and lay a decoy
			add #1, look~ ; start at the second cell
			lay~ mov stun~, <look~ ; lay the carpet backwards
			width~ djn lay~, #GAP~+OVER~ ; until it is wide enough
			mov #GAP~+OVER~, width~ ; reset its width
			add #GAP~+OVER~-1, look~ ; and the probe
			djn body~, #FINDS~ ; scan on, while the count lasts
			stun~ spl 0, <body~-20 ; the stun bomb, and the engine of the clear
			mov stride~, <body~-1 ; wipe backwards from above this code
			stride~ dat #STEP~, #STEP~ ; the step, and the bomb that kills`,
	}}
}

// A clear's code says where a scanner goes: at %SCAN% it falls into the clear, and at %SCANJUMP% it needs a jump.
func clears() []Block {
	const contract = "changes three quarters of the core"
	sweeps := func(t *trial) bool { return len(t.wrote) >= t.rules.CoreSize*3/4 }
	var (
		step   = address("STEP", 1399, 688, "between a scanner's probes")
		first  = address("FIRST", 3090, 383, "the first probe, or where the sweep begins")
		gap    = number("GAP", 10, -40, 40, "between the two cells of a probe")
		moat   = spacer("MOAT", 0, 8, "empty cells below the gate")
		skip   = number("SKIP", 1, 1, 14, "how far past the loop each new sweep begins")
		fuse   = address("FUSE", 1373, 104, "where the trail of decrements begins")
		apart  = spacer("APART", 0, 8, "empty cells between the clear and the scanner")
		second = choice("SECOND", "more bombs in each pass", "mov.i @pick, >gate ; and another", "", "mov.i @pick, }gate ; and one at the other probe",
			"mov.i @pick, >gate ; and another\nmov.i @pick, >gate ; and a third")
		timer = choice("TIMER", "the loop's jump", "djn.b", "djn.f")
	)
	const gate = `gate dat FIRST+GAP, FIRST ; the probe, and then the sweep's pointer
		%MOAT%
		`
	const loop = `sweep mov.i @pick, >gate ; drop a bomb
		%SECOND%
		pick %TIMER% sweep, {stun ; the trail ends by decrementing this choice of bomb
		%APART%
		%SCANJUMP%`
	return []Block{{
		Name: "fuse-clear", Role: Clear, Contract: contract, holds: sweeps,
		Summary: "Sweeps with SPLs until a trail of decrements reaches its loop, and then with DATs.",
		Constants: []Constant{step, first, gap, moat, apart, skip, fuse, second, timer, address("AGAIN", -10, -10, "where the trail starts after that"),
			choice("NEXT", "the second bomb", "dat", "spl"),
			choice("LAST", "a third bomb, other than the step", "dat #-10, #pick+SKIP-gate ; the bomb after next", "")},
		code: gate + `stride dat STEP, STEP ; moves the probe
			%LAST%
			kill %NEXT% #AGAIN, #pick+SKIP-gate ; the next bomb
			stun spl #FUSE, #pick+SKIP-gate ; the first bomb; on the gate, each skips this code
			` + loop,
	}, {
		Name: "lean-clear", Role: Clear, Contract: contract, holds: sweeps,
		Summary:   "The same in less room: its SPL is also the scanner's step.",
		Constants: []Constant{address("STEP", 1399, 72, step.Doc), first, gap, moat, apart, skip, second, timer, address("AGAIN", -10, -10, "where the second trail starts")},
		code: gate + `kill dat #AGAIN, #pick+SKIP-gate ; the bomb that kills
			stun spl #STEP, #STEP ; the first bomb, and the step
			stride equ stun
			` + loop,
	}, {
		Name: "cycle-clear", Role: Clear, Contract: contract, holds: sweeps,
		Summary: "Sweeps twice with SPLs and then with DATs: each pass ends by bombing its own pointer.",
		Constants: []Constant{step, first, gap, moat, skip, fuse, choice("NEXT", "the second bomb", "spl", "dat"),
			choice("SECOND", "a second bomb in each pass", "", "mov.i *gate, >gate ; and another"), choice("TIMER", "the loop's jump", "jmp", "djn.f", "djn.b")},
		code: gate + `stride dat STEP, STEP ; moves the probe
			kill dat kill-gate, pick+SKIP-gate ; the bomb of the third and later passes
			again %NEXT% #kill-gate, pick+SKIP-gate ; the bomb of the second
			%SCAN%
			ready mov.a #stun-gate, gate ; choose the first bomb
			stun spl #again-gate, pick+SKIP-gate ; which also feeds the loop
			sweep mov.i *gate, >gate ; drop a bomb
			%SECOND%
			pick %TIMER% sweep, <FUSE ; and go on`,
	}, {
		Name: "gate-clear", Role: Clear, Contract: contract, holds: sweeps,
		Summary:   "Bombs one cell and decrements the next, through a gate that breaks imps.",
		Constants: []Constant{step, first, gap, spacer("MOAT", 4, 10, moat.Doc), number("SKIP", 2, 2, 14, skip.Doc)},
		code: gate + `kill dat <RING, pick+SKIP-gate ; landing on the gate, it starts the next pass
			%SCAN%
			stun spl #STEP, #STEP ; feeds the loop, and is the step
			stride equ stun
			sweep mov.i kill, >gate ; bomb one cell
			pick djn.f sweep, >gate ; and decrement the next`,
	}}
}
