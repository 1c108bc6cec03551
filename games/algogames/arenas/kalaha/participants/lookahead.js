/** { "dependencies": ["lib/kalaha.js"] } **/
'use strict';
// Searches with alpha-beta, one move deeper each time, for as long as its steps allow.
let captures;
let allowance;
let boardsLeft;

/** Returns how far the mover can get ahead, and with which pit. */
function search(board, depth, alpha, beta) {
	boardsLeft--;
	const store = Kalaha.store(board);
	if (depth === 0 || boardsLeft < 0) return { lead: board[store] - board[board.length - 1] };
	if (Kalaha.isOver(board)) return { lead: Kalaha.side(board) - Kalaha.side(Kalaha.turned(board)) };
	let best = { lead: -Infinity };
	for (const pit of Kalaha.moves(board).reverse()) {
		const move = Kalaha.sow(board, pit, captures);
		const lead = move.again ? search(move.board, depth - 1, alpha, beta).lead : -search(Kalaha.turned(move.board), depth - 1, -beta, -alpha).lead;
		if (lead > best.lead) best = { lead, pit };
		alpha = Math.max(alpha, lead);
		if (alpha >= beta || boardsLeft < 0) break;
	}
	return best;
}

onmessage = (message) => {
	if (message.type === 'Settings') {
		const { general, gameboard, rules } = message.settings;
		const stepsPerBoard = 20 + 6 * gameboard.boardLength + 3 * gameboard.startValue;
		captures = rules.empty_capture;
		allowance = (general.executionSteps || 100000) / stepsPerBoard / 2;
	}
	if (message.type !== 'Post') return;
	let choice = Kalaha.moves(message.data)[0];
	boardsLeft = allowance;
	for (let depth = 1; depth < 30 && boardsLeft > 0; depth++) {
		const { pit } = search(message.data, depth, -Infinity, Infinity);
		if (boardsLeft >= 0) choice = pit;
	}
	postMessage(choice);
};
