/** { "dependencies": ["lib/warriors.js"] } **/
'use strict';
// Reads the warrior that led the last bout among the others, and sends what does best against its kind.
onmessage = (message) => {
	if (message.type !== 'Post') return;
	const { rules, team, history } = message.data;
	const rivals = (history.at(-1) ?? []).filter((_, other) => other !== team);
	const code = rivals.sort((a, b) => b.score - a.score)[0]?.redcode ?? '';
	const isImp = /^\s*(START\s+)?MOV\S*\s+[$#]?\s*0,\s*\$?\s*1\s*$/m.test(code);
	postMessage(isImp ? Warriors.gate() : Warriors.paper(rules));
};
