/** { "dependencies": ["lib/kalaha.js"] } **/
'use strict';
// Sows any pit that has seeds.
onmessage = (message) => {
	if (message.type !== 'Post') return;
	const moves = Kalaha.moves(message.data);
	postMessage(moves[Math.floor(Math.random() * moves.length)]);
};
