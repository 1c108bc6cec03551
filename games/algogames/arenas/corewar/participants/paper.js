/** { "dependencies": ["lib/warriors.js"] } **/
'use strict';
// Sends a warrior that copies itself.
onmessage = (message) => {
	if (message.type === 'Post') postMessage(Warriors.paper(message.data.rules));
};
