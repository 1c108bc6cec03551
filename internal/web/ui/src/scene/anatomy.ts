// The body that a warrior's code gives it, and what enemies have done to it.

import { type Frame, Mark } from "../arena/frame";
import type { Triple } from "../arena/geometry";

export type Organ = "arm" | "claw" | "gear" | "joint" | "eye" | "pod" | "plate";

const opcodes: Record<Exclude<Organ, "plate">, string[]> = {
  arm: ["SPL"],
  claw: ["MOV"],
  gear: ["ADD", "SUB", "MUL", "DIV", "MOD"],
  joint: ["JMP", "DJN"],
  eye: ["JMZ", "JMN", "SEQ", "SNE", "CMP", "SLT"],
  pod: ["DAT"],
};

function organOf(op: string): Organ {
  return (Object.entries(opcodes).find(([, ops]) => ops.includes(op))?.[0] as Organ) ?? "plate";
}

/** Where organs grow, in radians: round from the front to either side, and up from level. */
const sites: Record<Organ, { around: [number, number]; up: [number, number]; reach: number }> = {
  eye: { around: [0.3, 0.9], up: [0.45, 0.95], reach: 1.0 },
  claw: { around: [0.45, 1.3], up: [-0.35, 0.2], reach: 1.2 },
  arm: { around: [1.2, 1.9], up: [0.15, 1.0], reach: 1.3 },
  joint: { around: [0.9, 2.5], up: [-1.05, -0.85], reach: 1.45 },
  gear: { around: [0.8, 2.8], up: [1.15, 1.4], reach: 1.1 },
  pod: { around: [2.0, 3.0], up: [-0.4, 0.7], reach: 0.9 },
  plate: { around: [1.7, 3.0], up: [0.7, 1.05], reach: 0.8 },
};

export interface Limb {
  part: number;
  organ: Organ;
  /** From the middle of a body that faces +z. */
  direction: Triple;
  reach: number;
  size: number;
}

/** Returns one limb for each of a warrior's instructions. They grow in pairs, left and right. */
export function bodyPlan(frame: Frame, warrior: number): Limb[] {
  const own = frame.parts.flatMap((part, number) => (part.warrior === warrior ? { number, offset: part.offset, organ: organOf(part.op) } : []));
  return (Object.keys(sites) as Organ[]).flatMap((organ) => {
    const kin = own.filter((part) => part.organ === organ);
    const { around, up, reach } = sites[organ];
    return kin.map(({ number, offset }, i): Limb => {
      const pair = i >> 1;
      const between = ([from, to]: [number, number], share: number): number => from + (to - from) * share;
      const azimuth = (i % 2 ? -1 : 1) * between(around, (pair + 0.5) / Math.ceil(kin.length / 2));
      const elevation = between(up, (0.3 + pair * 0.618) % 1);
      const size = Math.min(0.3, 0.75 / Math.sqrt(kin.length)) * (offset === frame.listings[warrior].start ? 1.3 : 1);
      const direction: Triple = [Math.sin(azimuth) * Math.cos(elevation), Math.sin(elevation), Math.cos(azimuth) * Math.cos(elevation)];
      return { part: number, organ, direction, reach: reach * (1 + (pair % 3) * 0.1), size };
    });
  });
}

export type Wound = "smashed" | "webbed" | "chipped" | "converted";

/** Returns what an enemy has done to a part, where it last ran. */
export function woundOf(frame: Frame, part: number): { wound: Wound; by: number } | undefined {
  const { warrior, op: original } = frame.parts[part];
  const address = frame.homes[part];
  const by = frame.writer[address] - 1;
  if (by < 0 || by === warrior) return undefined;
  const op = frame.opcode(address);
  if (frame.mark[address] === Mark.Adjusted && op === original) return { wound: "chipped", by };
  return { wound: op === "DAT" ? "smashed" : op === original ? "chipped" : op === "SPL" || op === "JMP" ? "webbed" : "converted", by };
}

/** Returns the warrior whose code a warrior runs. The two thresholds keep a body from flickering between forms. */
export function captorOf(frame: Frame, warrior: number, before: number): number {
  const queue = frame.queues[warrior];
  const running = frame.queues.map(() => 0);
  for (let i = 0; i < queue.length; i++) {
    const owner = frame.parts[frame.part[queue.at(i)]].warrior;
    if (owner >= 0 && owner !== warrior && frame.opcode(queue.at(i)) !== "DAT") running[owner]++;
  }
  const most = Math.max(...running);
  return most > queue.length * (before === warrior ? 0.4 : 0.15) ? running.indexOf(most) : warrior;
}
