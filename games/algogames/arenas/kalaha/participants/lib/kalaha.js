'use strict';
// A board is the mover's pits, the mover's store, the other's pits and the other's store.
const Kalaha = {
	store: (board) => board.length / 2 - 1,

	/** Returns the board as the other player sees it. */
	turned: (board) => board.slice(board.length / 2).concat(board.slice(0, board.length / 2)),

	/** Returns the pits that the mover can sow. */
	moves(board) {
		const pits = [];
		for (let pit = 0, store = Kalaha.store(board); pit < store; pit++) if (board[pit] > 0) pits.push(pit);
		return pits;
	},

	isOver: (board) => Kalaha.moves(board).length === 0 || Kalaha.moves(Kalaha.turned(board)).length === 0,

	/** Returns the seeds on the mover's side, which are its score once the game is over. */
	side: (board) => board.slice(0, board.length / 2).reduce((sum, seeds) => sum + seeds),

	/** Returns the board after a move, and whether the mover goes again. */
	sow(before, pit, captures) {
		const board = before.slice();
		const store = Kalaha.store(board);
		board[pit] = 0;
		for (let seeds = before[pit]; seeds > 0; seeds--) {
			pit = (pit + 1) % (board.length - 1);
			board[pit]++;
		}
		if (captures && pit < store && board[pit] === 1) {
			const opposite = 2 * store - pit;
			board[store] += 1 + board[opposite];
			board[pit] = board[opposite] = 0;
		}
		return { board, again: pit === store };
	},
};
