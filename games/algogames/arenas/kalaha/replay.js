'use strict';
ReplayHelper.init(({ arenaResult: { teams, match: matches } }) => {
	const names = teams.map((team) => team.members[0].name);
	const slider = byId('move');
	let match, states, timer;

	function show(index) {
		slider.value = index;
		const at = slider.valueAsNumber;
		const { board, team, pit, substituted } = states[at];
		const isLast = at === states.length - 1;
		drawBoard(board, { sown: (team * board.length) / 2 + pit });
		let text = at === 0 ? `${names[0]} begins.` : `Move ${at}: ${names[team]} sows pit ${pit + 1}${substituted ? ', for want of a legal reply' : ''}.`;
		if (isLast && match.scores) text += ` The game ends ${names[0]} ${match.scores[0].score}, ${names[1]} ${match.scores[1].score}.`;
		byId('status').textContent = text;
		if (isLast) pause();
	}

	function pause() {
		timer = clearInterval(timer);
		byId('play').textContent = 'Play';
	}

	function play() {
		if (slider.value === slider.max) show(0);
		timer = setInterval(() => show(slider.valueAsNumber + 1), 700);
		byId('play').textContent = 'Pause';
	}

	function seek(index) {
		pause();
		show(index);
	}

	function open() {
		match = matches[byId('match').selectedIndex];
		states = match.log.filter(({ type }) => type === 'start' || type === 'move').map(({ value }) => value);
		slider.max = states.length - 1;
		if (states.length > 0) seek(0);
		else byId('status').textContent = 'The match did not start.';
	}

	showPlayer('near', names[0], teams[0].color);
	showPlayer('far', names[1], teams[1].color);
	byId('match').append(...matches.map((_, i) => new Option(`Match ${i + 1}`)));
	byId('match').hidden = matches.length === 1;
	byId('match').onchange = open;
	byId('play').onclick = () => (timer ? pause() : play());
	byId('back').onclick = () => seek(slider.valueAsNumber - 1);
	byId('next').onclick = () => seek(slider.valueAsNumber + 1);
	slider.oninput = () => seek(slider.valueAsNumber);
	open();
});
