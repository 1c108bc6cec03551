'use strict';
// Leaves a multiple of four, or one more if the last stick loses.
let spare;

onmessage = (message) => {
	if (message.type === 'Settings') spare = message.settings.rules.lastStick === 'Wins' ? 0 : 1;
	if (message.type === 'Post') postMessage((message.data.sticks - spare) % 4 || 1);
};
