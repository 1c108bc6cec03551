/** { "dependencies": ["participants/lib/kalaha.js"] } **/
'use strict';

async function play(participants, settings) {
	const { boardLength, startValue } = settings.gameboard;
	const players = participants.toArray();
	const workers = await Promise.all(players.map((player) => player.addWorker()));
	const half = [...Array(boardLength).fill(startValue), 0];
	let board = [...half, ...half];
	let team = 0;
	const fromFirstSeat = () => (team === 0 ? board : Kalaha.turned(board));

	ArenaHelper.log('start', { board });
	while (!Kalaha.isOver(board)) {
		const reply = (await workers[team].postMessage(board)).message?.data;
		const moves = Kalaha.moves(board);
		const pit = moves.includes(reply) ? reply : moves[0];
		const move = Kalaha.sow(board, pit, settings.rules.empty_capture);
		board = move.board;
		ArenaHelper.log('move', { team, pit, substituted: pit !== reply, board: fromFirstSeat() });
		if (!move.again) [team, board] = [1 - team, Kalaha.turned(board)];
	}
	players[team].addScore(Kalaha.side(board));
	players[1 - team].addScore(Kalaha.side(Kalaha.turned(board)));
	ArenaHelper.postDone();
}

ArenaHelper.init = ({ participants, settings }) => {
	play(participants, settings);
};
