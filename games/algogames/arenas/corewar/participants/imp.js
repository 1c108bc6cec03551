/** { "dependencies": ["lib/warriors.js"] } **/
'use strict';
// Sends an imp, which seldom wins and seldom loses.
onmessage = (message) => {
	if (message.type === 'Post') postMessage(Warriors.imp(message.data.rules));
};
