'use strict';
InterfaceHelper.onInit(({ settings, opponents }, workerAdded) => {
	const team = opponents.indexOf(null);
	showPlayer('near', 'You', InterfaceHelper.GetColor(team, 0));
	showPlayer('far', opponents[1 - team][0] ?? 'Your opponent', InterfaceHelper.GetColor(1 - team, 0));

	function offer({ data: board, respond }) {
		const choose = (pit) => {
			const move = Kalaha.sow(board, pit, settings.rules.empty_capture);
			drawBoard(move.board, { sown: pit });
			byId('status').textContent = move.again ? 'Your last seed is in your store.' : 'Your opponent is thinking.';
			// A script answers at once, which would leave no time to see this move.
			setTimeout(() => respond(pit), move.again ? 0 : 400);
		};
		drawBoard(board, { choose });
		byId('status').textContent = 'Your move: pick a pit on your side.';
		if (document.hasFocus()) byId('board').querySelector(':enabled').focus();
	}

	workerAdded((worker) => {
		worker.onMessage = offer;
	});
});
InterfaceHelper.signalReady();
