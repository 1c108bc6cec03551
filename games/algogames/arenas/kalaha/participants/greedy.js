/** { "dependencies": ["lib/kalaha.js"] } **/
'use strict';
// Takes a free move if there is one, and otherwise stores as much as it can.
let captures;

onmessage = (message) => {
	if (message.type === 'Settings') captures = message.settings.rules.empty_capture;
	if (message.type !== 'Post') return;
	let best = { worth: -1 };
	for (const pit of Kalaha.moves(message.data)) {
		const { board, again } = Kalaha.sow(message.data, pit, captures);
		const worth = again ? Infinity : board[Kalaha.store(board)];
		if (worth >= best.worth) best = { pit, worth };
	}
	postMessage(best.pit);
};
