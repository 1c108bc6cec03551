/** { "dependencies": ["lib/warriors.js"] } **/
'use strict';
// Sends a bomber whose step fits the core.
onmessage = (message) => {
	if (message.type === 'Post') postMessage(Warriors.stone(message.data.rules));
};
