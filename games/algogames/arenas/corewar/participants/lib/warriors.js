'use strict';
// Each returns Redcode for a core of any size, in instructions that the 1988 rules have too.
const Warriors = {
	imp: () => `;name Imp
		mov 0, 1`,

	/** Returns a step that visits every fourth cell, and spreads its visits evenly. */
	step(coreSize) {
		const gcd = (a, b) => (b ? gcd(b, a % b) : a);
		let step = 4 * Math.round((coreSize * 0.382) / 4);
		while (gcd(coreSize, step) !== 4) step += 4;
		return step;
	},

	stone: ({ coreSize }) => `;name Stone
		loop add #${Warriors.step(coreSize)}, bomb
		     mov bomb, @bomb
		     jmp loop
		bomb dat #0, #0`,

	gate: () => `;name Gate
		wait jmp wait, <-2`,

	paper({ coreSize, maxLength }) {
		if (maxLength < 8) return Warriors.imp();
		return `;name Paper
		from  dat #0, #0
		start mov #7, from
		copy  mov @from, <to
		      djn copy, from
		      spl @to
		      add #${Warriors.step(coreSize) + 1}, to
		      jmz start, from
		to    dat #0, #${Math.round(coreSize / 7)}
		      end start`;
	},
};
