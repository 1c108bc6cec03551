'use strict';
// Nim: players take one to three sticks in turn. Replace it with your game.

async function play(participants, { rules }) {
	const players = participants.toArray();
	const workers = await Promise.all(players.map((player) => player.addWorker()));
	let team = 1;
	for (let sticks = rules.sticks; sticks > 0; ) {
		team = 1 - team;
		// A response has no message if the participant threw, ran out of steps or kept silent.
		const reply = (await workers[team].postMessage({ sticks })).message?.data;
		const taken = [1, 2, 3].includes(reply) ? Math.min(reply, sticks) : 1;
		sticks -= taken;
		ArenaHelper.log('move', { team, taken, sticks });
	}
	players[rules.lastStick === 'Wins' ? team : 1 - team].addScore(1);
	ArenaHelper.postDone();
}

// The platform's newest host refuses an async function here.
ArenaHelper.init = ({ participants, settings }) => {
	play(participants, settings);
};
