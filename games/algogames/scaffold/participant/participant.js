/** { "dependencies": [] } **/
'use strict';
// Scripts in this folder that the header lists are run first, in the same scope.

let settings;
let team;

onmessage = (message) => {
	switch (message.type) {
		case 'Settings':
			settings = message.settings;
			team = message.opponents.indexOf(null);
			break;
		case 'Post':
			// Play with --console to see what the arena sends.
			console.log(message.data);
			// Reply once, before this handler returns.
			postMessage(1);
			break;
		case 'Timeout-Rollback':
			// The last message took too many steps, and all that it changed has been undone.
			break;
	}
};
