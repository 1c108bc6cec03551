'use strict';
ReplayHelper.init(({ arenaResult: { teams, match: matches } }) => {
	const [canvas, picker, toggle, slider, status, list] = ['core', 'bout', 'play', 'frame', 'status', 'warriors'].map((id) => document.getElementById(id));
	const element = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });
	const bouts = matches.flatMap(({ log }, m) =>
		log.filter(({ type }) => type === 'bout').map(({ value }, b) => ({ ...value, label: `${matches.length > 1 ? `Match ${m + 1}, bout` : 'Bout'} ${b + 1}` })),
	);
	let playing;

	function draw() {
		const { cycle, core, processes } = bouts[picker.selectedIndex].frames[slider.value];
		const columns = core.length > 100 ? 50 : 20;
		const side = 1500 / columns;
		[canvas.width, canvas.height] = [1500, Math.ceil(core.length / columns) * side];
		const pen = canvas.getContext('2d');
		[...core].forEach((letter, i) => {
			const owner = teams[letter.toLowerCase().charCodeAt(0) - 'a'.charCodeAt(0)];
			pen.fillStyle = owner ? owner.color.RGB : 'gray';
			pen.globalAlpha = !owner ? 0.15 : letter < 'a' ? 1 : 0.45;
			pen.fillRect((i % columns) * side, Math.floor(i / columns) * side, side - 3, side - 3);
		});
		status.textContent = `Round 1, cycle ${cycle}. Processes: ${processes.join(', ')}. Strong colours show where they run.`;
	}

	function run(on) {
		clearInterval(playing);
		toggle.textContent = on ? 'Pause' : 'Play';
		playing = on && setInterval(() => {
			slider.value = slider.value === slider.max ? 0 : slider.valueAsNumber + 1;
			draw();
			if (slider.value === slider.max) run(false);
		}, 100);
	}

	function describe({ name, redcode, error, wins, losses, ties, score }, team) {
		const section = element('section');
		section.style.borderColor = teams[team].color.RGB;
		section.append(
			element('strong', `${teams[team].members[0].name}: ${error ? 'no warrior' : name}`),
			element('p', `${score} points. Won ${wins}, lost ${losses}, tied ${ties}.`),
			error ? element('p', error) : element('pre', redcode),
		);
		return section;
	}

	function open() {
		const { frames, warriors } = bouts[picker.selectedIndex];
		[slider.max, slider.value] = [frames.length - 1, 0];
		list.replaceChildren(...warriors.map(describe));
		draw();
		run(!matchMedia('(prefers-reduced-motion)').matches);
	}

	if (bouts.length === 0) return document.body.replaceChildren('No bout was played.');
	picker.append(...bouts.map(({ label }) => new Option(label)));
	picker.onchange = open;
	toggle.onclick = () => run(!playing);
	slider.oninput = () => {
		run(false);
		draw();
	};
	open();
});
