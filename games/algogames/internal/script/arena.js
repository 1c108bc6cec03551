// What an arena sees of its host: the union of every published version of the platform.
// `host` holds the natives of arena.go, which carry out orders after the arena's turn.
(host, settings, names, localDevelopment) => {
	'use strict';
	const [START, POST, KILL] = [0, 1, 2];
	const NativePromise = Promise;

	// Every order is answered, oldest first.
	const waiting = new Map();
	let sent = 0;
	let answered = 0;
	const order = (verb, seat, slot, data, result) =>
		new NativePromise((resolve) => {
			host.order(verb, seat.index, slot, data);
			waiting.set(sent++, (...answer) => resolve(result(...answer)));
		});

	const teams = names.map(() => ({ score: 0, seats: [] }));
	const seats = [];

	function post(seat, slot, json, participant, workerName = '') {
		return order(POST, seat, slot, json, (type, data, toRespond, toTerminate) => {
			const response = { type, participant, workerName };
			if (type === 'ResponseMessage') {
				response.message = { data, ticks: { toRespond, toTerminate } };
				Object.defineProperty(response, 'data', { value: data });
			}
			return response;
		});
	}

	function kill(seat, slot) {
		if (seat.slots.delete(slot)) order(KILL, seat, slot, '', () => {});
	}

	const handle = (seat, slot) => ({
		slot,
		postMessage: (data) => post(seat, slot, host.json(data), { name: seat.participant.name, worker: slot }),
		kill: () => kill(seat, slot),
	});

	function addWorker(seat, name) {
		if (name === undefined && !seat.handedOver && seat.slots.has(0)) {
			seat.handedOver = true;
			return NativePromise.resolve(handle(seat, 0));
		}
		if (seat.slots.has(seat.named.get(name))) throw new Error(`${seat.participant.name} already has a worker named "${name}"`);
		const slot = seat.nextSlot++;
		seat.slots.add(slot);
		if (name !== undefined) seat.named.set(name, slot);
		return order(START, seat, slot, encodeURIComponent(name ?? slot), () => handle(seat, slot));
	}

	function slotOf(seat, name) {
		if (!seat.named.has(name)) throw new Error(`${seat.participant.name} has no worker named "${name}"`);
		return seat.named.get(name);
	}

	function points(value) {
		if (typeof value === 'boolean' || value === null || (typeof value === 'number' && Math.abs(value) <= 2 ** 53)) return value;
		throw new TypeError(`a score must be a number no larger than 2^53, not ${typeof value === 'string' ? `"${value}"` : String(value)}`);
	}

	function teamAt(index) {
		if (!teams[index]) throw new RangeError(`there is no team ${index}: they count from 0 to ${teams.length - 1}`);
		return teams[index];
	}

	names.forEach((members, team) => {
		members.forEach((name, member) => {
			const seat = { index: seats.length, bonus: 0, slots: new Set([0]), named: new Map([['', 0]]), nextSlot: 1, handedOver: false };
			const fixed = {
				name,
				team,
				member,
				addWorker: (workerName) => addWorker(seat, workerName),
				killWorker: (workerName = '') => kill(seat, slotOf(seat, workerName)),
				postMessage: (data, workerName = '') => post(seat, slotOf(seat, workerName), host.json(data), seat.participant, workerName),
				addScore: (value) => (teams[team].score += points(value)),
				addBonusScore: (value) => (seat.bonus += points(value)),
			};
			seat.participant = { payload: {} };
			for (const key in fixed) Object.defineProperty(seat.participant, key, { value: fixed[key], enumerable: true });
			// A response names either the participant itself or {name, worker}, so it has both shapes.
			Object.defineProperty(seat.participant, 'worker', { value: 0, writable: true, configurable: true });
			seats.push(seat);
			teams[team].seats.push(seat);
		});
	});

	function postToEach(receivers, data) {
		const json = host.json(data);
		return receivers.map((seat) => post(seat, seat.named.get(''), json, seat.participant));
	}

	const toArray = () => seats.map((seat) => seat.participant);
	const getScores = () =>
		teams.map(({ score, seats }, team) => ({ team, score, members: seats.map(({ participant, bonus }) => ({ name: participant.name, bonus })) }));
	const participants = {
		get(team, member) {
			const seat = teamAt(team).seats[member];
			if (!seat) throw new RangeError(`team ${team} has no member ${member}`);
			return seat.participant;
		},
		toArray,
		getScores,
		forEach: (visit) => seats.forEach((seat) => void visit(seat.participant, seat.index)),
		find: (test) => toArray().find((participant) => test(participant)),
		countTeams: () => teams.length,
		countMembers: (team) => (team === undefined ? seats : teamAt(team).seats).length,
		postToAll: (data) => postToEach(seats, data),
		postToTeam: (team, data) => postToEach(teamAt(team).seats, data),
		addScore: (team, value) => (teamAt(team).score += points(value)),
		terminateAllWorkers() {
			for (const seat of seats) for (const slot of [...seat.slots]) kill(seat, slot);
		},
	};

	function abort(cause, value) {
		const blamed = seats.find(({ participant }) => participant === cause) ?? seats.find(({ participant }) => participant.name === (cause?.name ?? cause));
		let json;
		try {
			json = host.json(value instanceof Error ? value.message : value);
		} catch {
			json = host.json(String(value));
		}
		host.end('', String(cause?.name ?? cause ?? ''), json, blamed ? blamed.index + 1 : 0);
	}

	const logged = new Map();
	const helper = {
		init: null,
		localDevelopment,
		log(type = '', value) {
			host.log(String(type), value);
			logged.set(type, (logged.get(type) ?? 0) + 1);
		},
		countLog: (type = '') => logged.get(type) ?? 0,
		postDone: () => host.end(host.json(getScores()), '', '', 0),
		postAbort: abort,
		abortMatch: abort,
		reject(...args) {
			if (!initializing) throw new Error('reject is legal only during init: call ArenaHelper.abortMatch');
			rejected = true;
			if (args[1] === undefined) abort('InvalidConfiguration', args[0]);
			else abort(args[0] || 'InvalidConfiguration', args[1]);
		},
	};
	let initializing = false;
	let rejected = false;
	globalThis.ArenaHelper = helper;

	return {
		start() {
			const init = helper.init;
			if (typeof init !== 'function') return abort('Fatal-Abort', 'ArenaHelper.init is not a function.');
			let provide;
			const dependencies = new NativePromise((resolve) => (provide = resolve));
			for (const [key, value] of Object.entries({ participants, settings, reject: helper.reject, dependencies })) {
				Object.defineProperty(participants, key, { value });
			}
			initializing = true;
			init.call(helper, participants, settings);
			initializing = false;
			if (!rejected) provide(host.loadDependencies());
		},
		settle(...answer) {
			const resolve = waiting.get(answered);
			waiting.delete(answered++);
			resolve(...answer);
		},
	};
};
