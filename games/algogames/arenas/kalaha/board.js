'use strict';
const byId = (id) => document.getElementById(id);

function showPlayer(side, name, color) {
	byId(side).textContent = name;
	document.body.style.setProperty(`--${side}`, color.RGB);
}

/** Draws a board with its first player near. Given `choose`, that player's pits can be picked. */
function drawBoard(board, { sown, choose } = {}) {
	const store = Kalaha.store(board);
	byId('board').style.gridTemplateColumns = `repeat(${store + 2}, minmax(0, 1fr))`;
	byId('board').replaceChildren(
		...board.map((seeds, index) => {
			const near = index <= store;
			const pit = index % (store + 1);
			const hole = document.createElement('button');
			hole.textContent = seeds;
			hole.className = `${near ? 'near' : 'far'} ${pit === store ? 'store' : 'pit'} ${index === sown ? 'sown' : ''}`;
			hole.ariaLabel = `${near ? 'Near' : 'Far'} ${pit === store ? 'store' : `pit ${pit + 1}`}: ${seeds}`;
			hole.style.gridRow = pit === store ? '1 / 3' : near ? '2' : '1';
			hole.style.gridColumn = near ? pit + 2 : store + 1 - pit;
			hole.disabled = !choose || index >= store || seeds === 0;
			hole.onclick = () => choose(pit);
			return hole;
		}),
	);
}
