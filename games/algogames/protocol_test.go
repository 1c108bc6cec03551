package algogames

import (
	"fmt"
	"strings"
	"testing"

	"github.com/redmars-go/redmars/games/algogames/internal/seedrandom"
)

func TestAllStylesPlayTogether(t *testing.T) {
	arenas := map[string]string{
		"postMessage": `ArenaHelper.init = (all, settings) => all.get(0, 0).postMessage([settings.general.bestOf + 20]).then(r => {
			all.addScore(r.participant.team, r.message.data); ArenaHelper.postDone() })`,
		"addWorker": `ArenaHelper.init = (all, settings) => all.get(0, 0).addWorker().then(w => w.postMessage([settings.general.bestOf + 20])).then(r => {
			all.find(p => p.name === r.participant.name).addScore(r.message.data); w = r.participant.worker; ArenaHelper.postDone() })`,
		"object": `'use strict'; ArenaHelper.init = ({participants, settings, reject, dependencies}) => { dependencies.then(async () => {
			const [r] = await Promise.all(participants.postToAll([settings.general.bestOf + 20]))
			participants.forEach((p, i) => p.addScore(r.message.data + i)); ArenaHelper.postDone() }) }`,
	}
	participants := map[string]string{
		"onmessage":   `'use strict'; onmessage = init => { const k = init.settings.general.bestOf + 1; onmessage = m => postMessage(m.data[0] * k) }`,
		"let":         `let onmessage = m => m.data && postMessage(m.data[0] * 2)`,
		"declaration": `async function onmessage(m) { if (m.type === 'Post') { await null; postMessage(m.data[0] * 2); postMessage(0) } }`,
		"helper":      `let k; ParticipantHelper.onInit(i => k = i.opponents.length + 1); ParticipantHelper.onMessage(m => ParticipantHelper.respond(m.message[0] * k))`,
		"bare data":   `let k; ParticipantHelper.init = (s, o) => k = s.general.bestOf + o.length; ParticipantHelper.onmessage = d => ParticipantHelper.respond(d[0] * k)`,
		"respond":     `ParticipantHelper.onmessage = m => m.respond(m.data[0] * 2)`,
	}
	for arena, arenaSource := range arenas {
		for participant, source := range participants {
			if r := play(t, Match{Arena: arenaOf(arenaSource)}, bot("a", source)); r.Teams[0].Total != 42 || r.Faults() != nil {
				t.Errorf("%s with %s: %s", arena, participant, asJSON(r.Outcomes))
			}
		}
	}
}

func TestLanguageFeaturesThatPublishedScriptsUse(t *testing.T) {
	wantLog(t, play(t, Match{Arena: arenaOf(`'use strict'
		class A { static #n = 1; static next = () => A.#n++ }
		class B extends A {}
		ArenaHelper.init = () => {
			{ function inner(x = [[1], [2]]) { return x.flat() } ArenaHelper.log('', inner()) }
			ArenaHelper.log('', [A.next(), A.next(), new B().constructor.name, {a: 1, a: 2}, null ?? String.fromCharCode(0xd83c, '🂡'.charCodeAt(1) + 1)])
			Promise.allSettled([new Promise(async (done) => done())]).then(ArenaHelper.postDone)
		}`)}, replier("a", "")), `[1,2] [1,2,"B",{"a":2},"🂢"]`)
}

func TestResponsesComeInTheOrderSentWithDataAsItWas(t *testing.T) {
	echo := replier("echo", "postMessage(data)")
	wantLog(t, play(t, Match{Arena: asyncArena(`
		const box = [1], seen = r => log([r.participant.name, r.message.data]);
		const all3 = [b.postMessage(box).then(seen), (box[0] = 2, a.postMessage(box).then(seen)), b.postMessage().then(seen)];
		log(box); box[0] = 3; await Promise.all(all3); log(ArenaHelper.countLog(''))`)}, echo, echo),
		`[2] ["echo (2)",[1]] ["echo",[2]] ["echo (2)",null] 4`)
}

func TestWorkers(t *testing.T) {
	wantLog(t, play(t, Match{Arena: asyncArena(`
		const ask = async (w) => { const r = await w.postMessage(); log(r.message?.data ?? r.type) };
		await ask(a);
		const first = await a.addWorker(), second = await a.addWorker();
		await ask(first); await ask(second); second.kill(); await ask(second); await ask(first);
		await a.addWorker('x'); log((await a.postMessage(0, 'x')).workerName);
		try { a.addWorker('x') } catch (e) { log(e.message) }
		a.killWorker('x'); await a.addWorker('x'); log((await a.postMessage(0, 'x')).message.data);
		all.terminateAllWorkers(); a.addScore(2); a.addBonusScore(3); log(all.getScores())`)}, replier("a", "postMessage(++kept)")),
		`1 2 1 "ResponseError" 3 "x" "a already has a worker named \"x\"" 1 [{"team":0,"score":2,"members":[{"name":"a","bonus":3}]}]`)
}

func TestSeeds(t *testing.T) {
	first := func(seed string) string { return fmt.Sprint(seedrandom.New(seed).Float64()) }
	random := replier("r", "postMessage(Math.random())")
	var want []string
	for i := range 2 {
		want = append(want, first(fmt.Sprint("s@", i)), first(fmt.Sprintf("s@matchIndex-%d_team-1_member-0_0", i)), first(fmt.Sprintf("s@matchIndex-%d_team-1_member-0_1", i)))
	}
	arena := asyncArena(`log(Math.random()); for (let i = 0; i < 2; i++) log((await (await b.addWorker()).postMessage()).message.data)`)
	wantLog(t, play(t, Match{Arena: arena, Seed: "s", Settings: Settings{"general": {"bestOf": 2}}}, random, random), strings.Join(want, " "))

	picked := must(Match{Arena: arena}.Run(t.Context(), Team{random}, Team{random}))
	if again := play(t, Match{Arena: arena, Seed: picked.Seed}, random, random); asJSON(again) != asJSON(picked) {
		t.Errorf("the reported seed %q gives another result", picked.Seed)
	}
}

func TestASeriesIsTheSameOnAnyNumberOfCores(t *testing.T) {
	arena := asyncArena(`log('x'.repeat(52)); if (Math.random() < 0.1) ArenaHelper.postAbort('Chance')`)
	for limit, want := range map[int]string{0: "Chance", 400: "the log is larger"} {
		match := Match{Arena: arena, Settings: Settings{"": {"bestOf": 99}}, MaxLog: limit, Jobs: 1}
		alone := play(t, match, replier("p", ""))
		wantError(t, alone.Abort(), want)
		if match.Jobs = 0; asJSON(play(t, match, replier("p", ""))) != asJSON(alone) {
			t.Errorf("the result depends on Jobs: %s", asJSON(alone))
		}
	}
}

func TestTeamsAndDisclosure(t *testing.T) {
	teller := bot("x", "onmessage = ({opponents}) => onmessage = () => postMessage(opponents)")
	named := func(name string) *Participant { p := *teller; p.Name = name; return &p }
	arena := asyncArena(`log([all.countTeams(), all.countMembers(), all.countMembers(1)]); log((await all.postToTeam(0, 0)[0]).message.data)`)
	arena.Repository = "AlgorithmicGames/Arena-Nim"
	for disclose, want := range map[string]string{"No": "null,null", "AccountOnly": `"bob","cy"`, "Yes": `"bob/Easy","cy"`} {
		m := Match{Arena: arena, Settings: Settings{"general": {"discloseOpponents": disclose}}}
		wantLog(t, must(m.Run(t.Context(), Team{teller}, Team{named("bob/AlgorithmicGames-Participant-Nim-Easy"), named("cy")})), "[2,3,2] [null,["+want+"]]")
	}
	arena.Limits = Limits{Teams: Range{2, 3}, PerTeam: Range{Max: 1}}
	wantError(t, arena.CheckTeams(Team{teller}), "must be 2 to 3, not 1")
	wantError(t, arena.CheckTeams(Team{teller}, Team{teller, teller}), "size of a team")
	wantError(t, arena.CheckTeams(Team{teller}, Team{nil}), "no script")
}

func TestRollback(t *testing.T) {
	arena := asyncArena(`for (const m of ['add', 'quiet', 'loop', 'add', 'throw', 'add']) { const r = await a.postMessage(m); log(r.message?.data ?? r.type) }`)
	g := seedrandom.New("1@matchIndex-0_team-0_member-0_0")
	var draws []any
	for range 5 {
		draws = append(draws, g.Float64())
	}
	for onRollback, told := range map[string]string{"seen += 'R'": "R", "seen += 'R'; throw 1": "", "seen += 'R'; for (;;);": ""} {
		p := bot("p", `let seen = ''; onmessage = ({type, data}) => {
			if (type === 'Timeout-Rollback') { `+onRollback+` }
			if (type !== 'Post') return
			seen += data[0]; const draw = Math.random()
			if (data !== 'quiet') postMessage([seen, draw])
			while (data === 'loop');
			if (data === 'throw') throw new Error('no')
		}`)
		wantLog(t, play(t, Match{Arena: arena}, p), fmt.Sprintf(
			`["a",%v] "ResponseTimeout" "ResponseTimeout" ["aq%sa",%v] "ResponseError" ["aq%[2]sata",%[4]v]`, draws[0], told, draws[2], draws[4]))
	}
}

func TestStepsAreExact(t *testing.T) {
	arena := asyncArena(`for (const n of [96, 97]) { const r = await a.postMessage(n); log(r.message?.ticks ?? r.type) }`)
	p := replier("p", "for (let i = 0; i < data; i++); postMessage(0); for (let i = 0; i < 3; i++);")
	wantLog(t, play(t, Match{Arena: arena, Settings: Settings{"": {"executionSteps": 100}}}, p), `{"toRespond":97,"toTerminate":3} "ResponseTimeout"`)
	wantLog(t, play(t, Match{Arena: asyncArena(`log((await a.postMessage(2e5)).type)`), Settings: Settings{"": {"executionSteps": 0}}}, p), `"ResponseMessage"`)
}

func TestFaultsAreReportedByName(t *testing.T) {
	arena := asyncArena(`for (let i = 0; i < 2; i++) for (const r of await Promise.all(all.postToAll(0))) if (r.message) r.participant.addScore(1)`)
	for body, want := range map[string]Fault{
		"":                                  {Kind: Silence, Message: "no reply"},
		"\nnull.x":                          {Kind: Threw, Message: "bad.js:2: TypeError"},
		"postMessage(1); Promise.reject(7)": {Kind: Threw, Message: "7"},
		"postMessage(new Float64Array(1e6).fill(1)[0])":                                {},
		"postMessage(globalThis.self = globalThis)":                                    {Kind: Threw, Message: "circular"},
		"for (;;) try { for (;;); } catch {}":                                          {Kind: Overrun, Message: "more steps than the limit of 50000"},
		"eval('for (;;);')":                                                            {Kind: Overrun, Message: "steps"},
		"const f = () => { Promise.resolve().then(f) }; f()":                           {Kind: Overrun, Message: "steps"},
		"let a; for (let i = 0; i < 200; i++) a = [a]; postMessage({toJSON: () => a})": {Kind: Threw, Message: "100 levels"},
		"const f = () => f(); f()":                                                     {Kind: Overrun, Message: "nested too deep"},
		"'x'.repeat(1e9)":                                                              {Kind: Overrun, Message: "too much memory"},
		"postMessage({toJSON() { for (;;); }})":                                        {Kind: Overrun, Message: "steps"},
		"throw {toString() { for (;;); }}":                                             {Kind: Overrun, Message: "steps"},
		"postMessage(Array(400).fill('é'.repeat(1500)))":                               {Kind: Threw, Message: "larger than the limit"},
	} {
		r := play(t, Match{Arena: arena, Settings: Settings{"": {"executionSteps": 50_000}}}, replier("bad", body), replier("good", "postMessage(1)"))
		got := append(r.Faults(), Fault{})[0]
		if r.Teams[1].Total != 2 || got.Kind != want.Kind || !strings.Contains(got.Message, want.Message) ||
			want.Kind != "" && (got.Participant != "bad" || got.Count != 2 || r.Teams[0].Total != 0) {
			t.Errorf("%s: %s", body, asJSON(r.Outcomes))
		}
	}
}

func TestRepliesThatPileUpAreBounded(t *testing.T) {
	p := inGo("p", constant(strings.Repeat("x", 20<<20)))
	wantLog(t, play(t, Match{Arena: asyncArena(`for (const r of await Promise.all([a.postMessage(), a.postMessage()])) log(r.type)`)}, p, p),
		`"ResponseMessage" "ResponseError"`)
}

func TestEndlessRollbacksPutAParticipantOut(t *testing.T) {
	r := play(t, Match{Arena: asyncArena(`await a.postMessage('x'.repeat(5e6)); for (let i = 0; i < 50; i++) await a.postMessage(0)`),
		Settings: Settings{"": {"executionSteps": 100}}}, replier("p", "while (!data); postMessage(0)"))
	if faults := r.Faults(); len(faults) != 2 || !faults[1].Out || faults[0].Count > 25 || r.Abort() != nil {
		t.Errorf("got %+v", faults)
	}
}

func TestAFailedStartAbortsTheMatch(t *testing.T) {
	for source, want := range map[string]string{
		"\n(":                             "ParticipantPreInitError: bad: bad.js:2: SyntaxError",
		"setTimeout(() => {})":            "ParticipantPreInitError: bad: bad.js:1: ReferenceError",
		"for (;;);":                       "PreInitiationTimeout: bad: ",
		"":                                "ParticipantInitError: bad: the script has no handler",
		"onmessage = () => { throw 1 }":   "ParticipantInitError: bad: ",
		"onmessage = () => { for (;;); }": "InitiationTimeout: bad: ",
	} {
		abort := play(t, Match{Arena: asyncArena("")}, replier("good", ""), bot("bad", source)).Abort()
		if abort == nil || !strings.HasPrefix(abort.Error(), want) || abort.Participant != "bad" {
			t.Errorf("%q: got %#v", source, abort)
		}
	}
}

func TestEndings(t *testing.T) {
	const init = "ArenaHelper.init = (all) => { const a = all.get(0, 0); "
	for source, want := range map[string]string{
		init + "ArenaHelper.postAbort(a, 'cheat'); ArenaHelper.postDone() }":      `{"type":"p","value":"cheat","participant":"p"}`,
		init + "ArenaHelper.abortMatch('Odd', {n: 1}); throw 1 }":                 `{"type":"Odd","value":{"n":1}}`,
		init + "ArenaHelper.postDone(); ArenaHelper.postAbort('late'); throw 1 }": `null`,
		init + "all.reject('too small') }":                                        `{"type":"InvalidConfiguration","value":"too small"}`,
		init + "all.reject('Did-Not-Start', 'why') }":                             `{"type":"Did-Not-Start","value":"why"}`,
		init + "a.postMessage().then(() => all.reject('late')) }":                 `legal only during init`,
		init + "a.postMessage().then(() => {\nmissing() }) }":                     `arena.js:2: ReferenceError`,
		init + "a.postMessage() }":                                                `waits for nothing`,
		init + "a.addScore(NaN) }":                                                `arena.js:1: TypeError: a score must be`,
		init + "all.get(1, 0) }":                                                  `there is no team 1`,
		init + "for (;;) 'x'.repeat(1e6) }":                                       `more steps than the limit`,
		init + "for (let i = 0; i < 99; i++) a.addWorker() }":                     `limit of 64 workers`,
		init + "all.terminateAllWorkers(); const go = () => { for (let i = 0; i < 999; i++) a.postMessage(); a.postMessage().then(go) }; go() }": `limit of 50000 messages`,
		init + "Array.prototype.toJSON = () => 5; ArenaHelper.postDone() }":                                                                      `do not fit`,
		"ArenaHelper.init = async ({participants}) => ArenaHelper.postDone()":                                                                    `null`,
		"ArenaHelper.init = async (all) => { await all.get(0, 0).postMessage(); ArenaHelper.postDone() }":                                        `null`,
		"ArenaHelper.init = async (all, settings = {}) => { throw new Error('early') }":                                                          `Error: early`,
		"/** {'dependencies': ['f.js']} **/ f()":                                                                                                 `the header of arena.js is not JSON`,
		"ArenaHelper.init = async (participants, settings) => ArenaHelper.postDone()":                                                            `null`,
		"": `init is not a function`,
	} {
		if got := asJSON(play(t, Match{Arena: arenaOf(source)}, replier("p", "postMessage(1)")).Abort()); !strings.Contains(got, want) {
			t.Errorf("%s:\ngot  %s\nwant %s", source, got, want)
		}
	}
}

func TestScriptsShareNothing(t *testing.T) {
	spy := replier("spy", `postMessage([typeof ArenaHelper, typeof secret, [].tainted, typeof require, typeof fetch]); secret = Array.prototype.tainted = data.n = 1`)
	wantLog(t, play(t, Match{Arena: asyncArena(`globalThis.secret = {n: 0}; for (const p of [a, b]) log((await p.postMessage(secret)).message.data); log([secret, [].tainted])`),
		Settings: Settings{"": {"bestOf": 2}}}, spy, spy),
		strings.TrimSpace(strings.Repeat(strings.Repeat(`["undefined","undefined",null,"undefined","undefined"] `, 2)+`[{"n":0},null] `, 2)))
}

func TestConsole(t *testing.T) {
	arena, p := asyncArena(`console.info(ArenaHelper.localDevelopment); await a.postMessage(7)`), replier("p", "console.warn(data, {a: 1}, undefined, new Error('e'), NaN)")
	wantLog(t, play(t, Match{Arena: arena}, p), "")
	p.Console = true
	wantLog(t, play(t, Match{Arena: arena, Console: true}, p), `{"method":"info","arguments":[true]} {"arguments":[7,{"a":1},"undefined","Error: e","NaN"],`+
		`"meta":{"participantName":"p","postIndex":0,"tick":1,"workerId":"matchIndex-0_team-0_member-0_0","workerSlot":0},"method":"warn"}`)

	flood := replier("flood", "for (let i = 0; i < 2000; i++) console.log('x'.repeat(1000)); postMessage(0)")
	flood.Console = true
	r := play(t, Match{Arena: asyncArena("await a.postMessage(); await a.postMessage()")}, flood)
	if log := r.Outcomes[0].Log; r.Faults() != nil || len(log) > 1000 || !strings.Contains(string(log[len(log)-1].Value), "console is full") {
		t.Errorf("%d entries, and faults %v", len(log), r.Faults())
	}
}

func TestArenaDependencies(t *testing.T) {
	arena := arenaOf(`/** {"dependencies": ["./early.js"]} **/ ArenaHelper.init = ({dependencies}) => { ArenaHelper.log('', [early, typeof late])
		dependencies.then(d => { ArenaHelper.log('', [d.late, d.geo.twice(d.geo.one), geo.one]); ArenaHelper.postDone() }) }`,
		"early.js", "const early = 1", "lib/late.js", "var late = 5", "m.js", "const a = 1\nfunction twice(x) { return 2 * x }\nexport { a as one, twice, };\n",
		"properties.json", `{"header": {"dependencies": ["lib/late.js", {"path": "m.js", "name": "geo"}]}}`)
	wantLog(t, play(t, Match{Arena: arena}, replier("p", "")), `[1,"undefined"] [5,2,1]`)
}

func TestTheResultHasThePlatformsShape(t *testing.T) {
	arena := asyncArena(`const n = (await a.postMessage()).message.data; log(0); a.addScore(0.25); a.addBonusScore(1); if (n) ArenaHelper.postAbort(a, 'no')`)
	starts := 0
	third := &Participant{Name: "p", Color: "#123", Start: func(Briefing) (Worker, error) { starts++; return constant(starts / 3), nil }}
	match := func(i int, rest string) string {
		return fmt.Sprintf(`"seed":"1@%d",%s,"faults":[],"log":[{"type":"","value":0}]}`, i, rest)
	}
	const scores = `"scores":[{"team":0,"score":0.25,"members":[{"name":"p","bonus":1}]}]`
	matches := `[{"status":"Done",` + match(0, scores) + `,{"status":"Done",` + match(1, scores) +
		`,{"status":"Aborted","participantName":"p",` + match(2, `"error":{"type":"p","value":"no","participant":"p"}`) + `]`
	want := `{"arena":"arena","seed":"1","settings":{"general":{"bestOf":5,"discloseOpponents":"No","executionSteps":100000,"executionStepsInit":100000,"seed":"1"}},` +
		`"teams":[{"members":[{"name":"p","color":"#123"}]}],"result":{"partialResult":true,"team":[{` +
		`"average":{"bonusPoints":[{"bonus":1,"participant":"p","team":0}],"score":0.3},"total":{"bonusPoints":[{"bonus":2,"participant":"p","team":0}],"score":0.5}}]},` +
		`"match":` + matches + `,"matchLogs":` + matches + `}`
	if got := asJSON(play(t, Match{Arena: arena, Settings: Settings{"": {"bestOf": "5"}}, Jobs: 1}, third)); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestAStalledMatchNamesThoseWhoStall(t *testing.T) {
	settings := Settings{"": {"executionSteps": 100}}
	arena := asyncArena(`for (let i = 0; !(await [a, b][i % 2].postMessage('ask')).message?.data; i++) console.log(i)`)
	for body, faults := range map[string]int{"": 502, "postMessage(null)": 0, "throw 1": 502, "for (;;);": 52} {
		r := play(t, Match{Arena: arena, Settings: settings, Console: true}, replier("x", body), replier("y", body))
		wantError(t, r.Abort(), "Stalled: x and y gave no reply")
		if got := append(r.Faults(), Fault{})[0].Count; got != faults {
			t.Errorf("%q: %d faults, want %d", body, got, faults)
		}
	}
	s := must(Tournament{Arena: arena}.Run(t.Context(), replier("x", ""), replier("y", ""), replier("z", "postMessage(1)")))
	if p := s.Participants; p[0].Disqualified == nil || p[1].Disqualified == nil || p[2].Disqualified != nil {
		t.Errorf("got %s", asJSON(p))
	}
}

func TestALongGameWithFailedRepliesIsNoStall(t *testing.T) {
	silent := inGo("silent", constant(nil))
	for _, move := range []string{"await a.postMessage(i)", "await a.postMessage(); log(i)", "await Promise.all(all.postToAll())"} {
		r := play(t, Match{Arena: asyncArena("for (let i = 0; i < 1100; i++) {" + move + "}")}, silent, inGo("talker", constant(0)))
		if r.Abort() != nil {
			t.Errorf("%s: %v", move, r.Abort())
		}
	}
}

func TestLoneSurrogatesCross(t *testing.T) {
	wantLog(t, play(t, Match{Arena: asyncArena(`log(escape((await a.postMessage('é\\u\udc00\n')).message.data))`)}, replier("p", `postMessage(data + '\ud83c')`)),
		`"%E9%5Cu%uDC00%0A%uD83C"`)
}

func TestABadHeaderIsNamedWhenItMatters(t *testing.T) {
	for header, named := range map[string]bool{`/** {"dependencies": ["f.js",]} **/`: true, `/** {"dependencies": ["f.js"]} */`: true, "/** It has no dependencies. */": false} {
		r := play(t, Match{Arena: asyncArena("await a.postMessage(1)")}, bot("p", header+"onmessage = ({data}) => data && f()"))
		if message := r.Faults()[0].Message; strings.Contains(message, "the header of p.js is not JSON") != named {
			t.Errorf("%s: %s", header, message)
		}
	}
}

func TestEveryConsoleMethodWorks(t *testing.T) {
	arena := asyncArena(`console.time('a'); console.assert(1, 'no'); console.assert(0, 'yes'); console.groupEnd()
		const map = new Map([[1, new Set([2])]]); console.dir(map.set(3, map))`)
	wantLog(t, play(t, Match{Arena: arena, Console: true}, replier("p", "")),
		`{"method":"error","arguments":["Assertion failed","yes"]} {"method":"log","arguments":[{"Map":[[1,{"Set":[2]}],[3,"(Map)"]]}]}`)
}
