package blocks

// The pieces that papers have in common.
const (
	firstSilk = `body~ spl @0, %LEAD~%HOP1~ ; send the processes ahead
		mov.i }body~, >body~ ; and lay the sheet under them, a cell each
		`
	secondSilk = `second~ spl @0, %TRAIL~%HOP2~ ; again, from here on
		mov.i }second~, >second~ ; for a second copy
		`
	lastSilk = `mov.i {second~, <third~ ; copy once more, backwards
		third~ %LEAVE~% ; and move there
		`
)

func papers() []Block {
	var (
		hop1  = address("HOP1", 3525, 305, "from a sheet to its first copy")
		hop2  = address("HOP2", 5210, 213, "to its second")
		hop3  = address("HOP3", 6971, 71, "to its last")
		splat = address("SPLAT", 3645, 346, "where each sheet drops its bombs")
		blot  = address("BLOT", 1871, 187, "and where it drops more")
		lead  = choice("LEAD", "what the first SPL does to the copy's place", ">", "<", "}", "{")
		trail = choice("TRAIL", "what the second does", ">", "<", "}", "{")
		leave = choice("LEAVE", "the jump to the last copy", "djn.f @0, >HOP3~", "jmp @0, >HOP3~", "jmz.a @0, HOP3~", "djn.b @0, >HOP3~")
		aim   = choice("AIM", "how the bombs' pointer moves", ">", "}", "<", "{")
		ink   = choice("INK", "the bomb", "dat <RING, <2*RING", "dat <2*RING, <RING", "dat >1, }1", "dat <1, {1", "dat >RING, >2*RING", "mov.i #1, <1")
	)
	const contract = "runs in 40 distant cells"
	spreads := func(t *trial) bool { return len(t.ran) >= 40 }
	return []Block{{
		Name: "silk", Role: Body, crew: true, Contract: contract, holds: spreads,
		Summary:   "A paper that copies itself three times, and drops bombs that hurt imp rings.",
		Constants: []Constant{hop1, hop2, hop3, splat, lead, trail, leave, aim, ink},
		code: firstSilk + secondSilk + `mov.i ink~, %AIM~%SPLAT~ ; bomb through a distant cell
			` + lastSilk + `ink~ %INK~% ; the bomb`,
	}, {
		Name: "silk-scatter", Role: Body, crew: true, Contract: contract, holds: spreads,
		Summary: "A paper that needs no bomb, since its MOVs scatter copies of themselves.",
		Constants: []Constant{hop1, hop2, hop3, splat, blot, lead, trail, leave, aim,
			choice("SCATTER", "the second attack", "mov.i #1, {1", "mov.i #1, <1", "mov.i #1, }1", "mov.i #RING, }RING", "mov.i {BLOT~, <-BLOT~", "mov.i #1, >BLOT~")},
		code: firstSilk + secondSilk + `mov.i #BLOT~, %AIM~%SPLAT~ ; copy this cell through a distant one
			%SCATTER~% ; and damage another place
			` + lastSilk,
	}, {
		Name: "silk-triple", Role: Body, crew: true, Contract: contract, holds: spreads,
		Summary: "A paper that splits to three copies, and spends its processes on two attacks.",
		Constants: []Constant{hop1, hop2, hop3, splat, blot, address("SMEAR", 4409, 441, "where it copies cells from"), lead, trail, aim,
			choice("THIRD", "what the third does", ">", "<", "}", "{"),
			choice("SCATTER", "the first attack", "mov.i #BLOT~, {1", "mov.i #BLOT~, <1", "mov.i #BLOT~, }BLOT~", "mov.i #1, }BLOT~"),
			choice("FETCH", "how the second picks its bombs", "", ">", "<", "}", "{")},
		code: firstSilk + secondSilk + `third~ spl @0, %THIRD~%HOP3~ ; and once more
			mov.i }third~, >third~ ; for a third
			%SCATTER~% ; scatter copies of this cell
			mov.i %FETCH~%SMEAR~, %AIM~%SPLAT~ ; overwrite a run of cells, and die`,
	}, {
		Name: "silk-loop", Role: Body, crew: true, Contract: contract, holds: spreads,
		Summary: "A short paper whose sheets bomb between one copy and the next. It grows slowly, which leaves turns for a stone.",
		Constants: []Constant{hop1, splat, blot, aim, ink, choice("AGAIN", "the end of the loop",
			"mov.i ink~, >body~ ; and behind the copy\njmp body~, {body~ ; rewind, and go again",
			"mov.i {body~, >body~ ; rewind, and litter behind the copy\njmz.f body~, ink~+1 ; go again, unless something has come near",
			"mov.i ink~, }BLOT~ ; and through another\njmp body~, {body~ ; rewind, and go again",
			"add.ab #BLOT~, body~ ; choose the next place\njmp body~, {body~ ; rewind, and go again",
			"jmp body~, {body~ ; rewind, and go again")},
		code: `body~ spl @0, HOP1~ ; send the processes ahead
			mov.i }body~, >body~ ; and lay the sheet under them, a cell each
			mov.i ink~, %AIM~%SPLAT~ ; bomb through a distant cell
			%AGAIN~%
			ink~ %INK~% ; the bomb`,
	}, {
		Name: "silk-light", Role: Body, crew: true, Contract: contract, holds: spreads,
		Summary:   "A paper of five cells that copies itself twice.",
		Constants: []Constant{hop1, hop3, splat, blot, lead, leave, aim},
		code: firstSilk + `mov.i #BLOT~, %AIM~%SPLAT~ ; copy this cell through a distant one
			mov.i {body~, <third~ ; copy once more, backwards
			third~ %LEAVE~% ; and move there`,
	}, {
		Name: "silk-clear", Role: Body, crew: true, Contract: contract, holds: spreads,
		Summary:   "A paper whose every sheet stays behind as a core clear.",
		Constants: []Constant{hop1, hop2, splat, blot, lead, trail, aim, ink},
		code: firstSilk + secondSilk + `feed~ spl #SPLAT~, #SPLAT~ ; stay, and feed the loop
			wipe~ mov.i ink~, %AIM~%feed~ ; bomb cell after cell
			djn.f wipe~, <BLOT~ ; and decrement a trail
			ink~ %INK~% ; the bomb`,
	}, {
		Name: "silk-stone", Role: Body, crew: true, Contract: contract, holds: spreads,
		Summary: "A paper whose every sheet stays behind as a stone.",
		Constants: []Constant{hop1, hop2, splat, blot, lead, trail, aim,
			address("STEP", 2365, 237, "between the cells that it overwrites"), address("PULL", 3359, 339, "between those that it copies"),
			address("STREAM", 6404, 640, "the pointer of its trail of decrements")},
		code: firstSilk + secondSilk + `feed~ spl #PULL~, <STEP~ ; stay, and feed the loop
			throw~ mov.i {BLOT~, %AIM~%SPLAT~ ; damage two cells, and overwrite a third
			add.f feed~, throw~ ; move both aims
			djn.f throw~, <STREAM~ ; loop, and decrement a trail`,
	}, {
		Name: "silk-imp", Role: Body, crew: true, Contract: contract, holds: spreads,
		Summary:   "A paper whose every sheet launches an imp spiral.",
		Constants: []Constant{hop1, hop2, splat, blot, lead, trail, aim},
		code: firstSilk + secondSilk + `spl #0, %AIM~%SPLAT~ ; stay, and keep sending processes down
			add.a #RING, leap~ ; each aims one point further
			leap~ djn.f imp~-CREW*RING, <BLOT~ ; and joins a spiral
			imp~ mov.i #1, RING ; copy this cell to the next point`,
	}, {
		Name: "paper", Role: Body, crew: true, ICWS88: true, Contract: contract, holds: spreads,
		Summary: "A paper for the 1988 rules, which copies its sheet before it splits to it.",
		Constants: []Constant{address("HOP", 7454, 745, "to the first copy"), address("STRIDE", 4237, 423, "what each process adds to that"),
			address("SPLAT", 5135, 513, "the pointer of one run of bombs"), address("BLOT", 6496, 649, "and of another")},
		code: `body~ mov #CREW, body~ ; point past the sheet's last cell
			mov <body~, <launch~ ; copy it, last cell first
			launch~ spl @0, HOP~ ; start the copy
			mov ink~, <SPLAT~ ; bomb through a distant cell
			mov ink~, <BLOT~ ; and through another
			add #STRIDE~, launch~ ; choose the next place
			jmz body~, body~ ; go again, unless a process was lost
			ink~ dat <RING, <2*RING ; the bomb`,
	}, {
		Name: "loop-paper", Role: Body, Contract: contract, holds: spreads,
		Summary: "A paper that needs only one process for each sheet.",
		Constants: []Constant{address("HOP", 5802, 580, "to the first copy"), address("STRIDE", 3642, 364, "between later copies"),
			address("SPLAT", 6159, 615, "the first run of bombs"), address("SHIFT", 2528, 252, "between runs of bombs")},
		code: `body~ mov.ab #ink~-body~+1, #0 ; point past the sheet's last cell
			copy~ mov.i <body~, {launch~ ; copy a cell, last first
			mov.i ink~, <launch~ ; and drop a bomb
			jmn.b copy~, body~ ; until the sheet is whole
			launch~ spl HOP~, SPLAT~ ; start it, if there is room for a process
			add.f ink~, launch~ ; choose the next places
			jmz.b body~, body~ ; go again, unless the count was damaged
			ink~ dat #STRIDE~, #SHIFT~ ; the bomb, and both steps`,
	}}
}

func stones() []Block {
	const contract = "changes a tenth of the core"
	bombs := func(t *trial) bool { return len(t.wrote) >= t.rules.CoreSize/10 }
	feed := choice("FEED", "a second SPL, to keep its share of the turns", "spl 0 ; twice over, to keep its share of the turns", "")
	return []Block{{
		Name: "stone", Role: Body, Contract: contract, holds: bombs,
		Summary: "A self-splitting bomber that ends as a core clear.",
		Constants: []Constant{address("STEP", 7348, 348, "between the stone's bombs"), address("TIME", 1765, 165, "bombs until the stone hits its own ADD"),
			address("STREAM", 3215, 321, "the pointer of its trail of decrements"), feed, choice("FLOW", "how the trail moves", "<", "{", ">", "}")},
		code: `body~ spl #0, #0 ; feed the loop, so that one hit rarely stops it
			%FEED~%
			throw~ mov.i rock~, aim~-STEP~*TIME~ ; drop a bomb
			aim~ add.ab #STEP~, throw~ ; aim the next, until a bomb lands here
			djn.f throw~, %FLOW~%STREAM~ ; loop, and decrement a trail of cells
			rock~ dat >-1, >1 ; in place of the ADD, it steps the aim by one: a clear`,
	}, {
		Name: "relay-stone", Role: Body, Contract: contract, holds: bombs, sound: missesItself,
		Summary: "A stone that throws a second bomb through each first one, and ends as a core clear.",
		Constants: []Constant{address("STEP", 5058, 506, "between the first bombs"), address("TIME", 1114, 111, "passes until the stone hits its own ADD"),
			address("RELAY", 5544, 554, "from a first bomb to its second"), address("STREAM", 3215, 321, "the pointer of its trail of decrements"),
			choice("FEED", feed.Doc, "", feed.Choices[0]), choice("FLOW", "how the trail moves", "<", "{", ">", "}"),
			choice("THROUGH", "what the second bomb does to the first", "}", "*"), spacer("MOAT", 0, 3, "empty cells before the bomb")},
		code: `body~ spl #0, #0 ; feed the loop, whose cells then run last to first
			%FEED~%
			throw~ mov.i rock~, @relay~ ; drop a bomb
			aim~ add.ab #STEP~, relay~ ; aim the next, until a bomb lands here
			relay~ mov.i rock~, %THROUGH~%aim~-STEP~*TIME~ ; drop another where the last one points
			djn.f throw~, %FLOW~%STREAM~ ; loop, and decrement a trail of cells
			%MOAT%
			rock~ dat RELAY~, >1 ; in place of the ADD, it steps the aim by one: a clear`,
	}, {
		Name: "sling", Role: Body, ICWS88: true, Contract: contract, holds: bombs,
		Summary: "A stone that copies one distant cell over another, and decrements two more in each pass.",
		Constants: []Constant{address("STEP", 5508, 548, "between the cells that it overwrites"), address("PULL", 764, 76, "between the cells that it decrements"),
			address("FIRST", 6801, 681, "the first to be overwritten"), address("SOURCE", 7301, 733, "the first to be decremented"),
			address("STREAM", 6404, 640, "the pointer of the trail"), feed},
		code: `body~ spl 0 ; feed the loop
			%FEED~%
			throw~ mov <SOURCE~, FIRST~ ; decrement one cell, and overwrite another
			add stride~, throw~ ; move both aims
			djn throw~, <STREAM~ ; loop, and decrement a trail
			stride~ dat #PULL~, #STEP~ ; both steps`,
	}}
}

// missesItself tells whether a relay stone bombs for a good while, and hits none of its own cells before its ADD.
func missesItself(value func(string) int, coreSize int) bool {
	const before, after = 3, 3 // its code, around the ADD
	step, time, relay := value("STEP"), value("TIME"), value("RELAY")
	hits := func(offset int) bool { return ((offset+before)%coreSize+coreSize)%coreSize <= before+after }
	for left := 1; left < time; left++ {
		if hits(-step*left) || hits(relay-step*left) {
			return false
		}
	}
	return time >= coreSize/8
}

func imps() []Block {
	const contract = "runs an imp through 100 distant cells"
	walks := func(t *trial) bool { return len(t.ran) >= 100 }
	drip := address("DRIP", 2352, 235, "a cell that the launcher decrements")
	return []Block{{
		Name: "spiral", Role: Body, crew: true, ICWS88: true, Contract: contract, holds: walks,
		Summary:   "Launches one imp spiral, with two or four processes for each that it is given.",
		Constants: []Constant{drip, choice("MORE", "a second doubling", "spl 1 ; and again", "")},
		code: `body~ spl 1, <DRIP~ ; double the processes
			%MORE~%
			spl turn~ ; give each a helper
			launch~ jmp @0, imp~ ; send it to a point of the ring
			turn~ add #RING, launch~ ; while the helper aims at the next point
			dat #0, #0 ; and dies
			imp~ %IMP% ; copy this cell to the next point`,
	}, {
		Name: "imp-pump", Role: Body, Contract: contract, holds: walks,
		Summary:   "Feeds an imp spiral without end, and lays a trail of decrements.",
		Constants: []Constant{drip},
		code: `body~ spl #RING, #0 ; keep sending processes down
			add.a body~, leap~ ; each aims one point further
			leap~ djn.f imp~-RING, <DRIP~ ; and joins the spiral
			imp~ %IMP% ; copy this cell to the next point`,
	}}
}
