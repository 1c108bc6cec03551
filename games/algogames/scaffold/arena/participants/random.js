'use strict';
onmessage = (message) => {
	if (message.type === 'Post') postMessage(1 + Math.floor(Math.random() * 3));
};
