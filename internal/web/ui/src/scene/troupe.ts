// Poses the creatures of a battle, as pieces that any easel can draw.

import type { Frame, Hit } from "../arena/frame";
import type { Grid, Triple } from "../arena/geometry";
import { count } from "../dom";
import { type Colour, colourOf, mix, screen, white } from "../palette";
import { bodyPlan, captorOf, type Limb, type Organ, type Wound, woundOf } from "./anatomy";

export type Kind = Organ | "torso" | "stalk" | "web" | "shot" | "base";

export interface Piece {
  kind: Kind;
  at: Triple;
  /** Where its tip points. */
  direction: Triple;
  size: number;
  /** Along its direction, if that is not its size. */
  length?: number;
  colour: Colour;
}

export interface Nameplate {
  at: Triple;
  status: string;
}

/** The longer side of the core, when creatures stand on it. */
export const floorSide = 10;

const up: Triple = [0, 1, 0];
const rubble: Colour = [70, 72, 82];
const flightMs = 450;
const mostShots = 40;

function lerp(from: Triple, to: Triple, share: number): Triple {
  return from.map((n, axis) => n + (to[axis] - n) * share) as Triple;
}

function along(from: Triple, direction: Triple, distance: number): Triple {
  return from.map((n, axis) => n + direction[axis] * distance) as Triple;
}

interface Creature {
  plan: Limb[];
  /** The warrior whose body it has. */
  form: number;
  /** The cell that it stands on. */
  perch: number;
  foot?: Triple;
  middle: Triple;
}

export class Troupe {
  pieces: Piece[] = [];
  nameplates: Nameplate[] = [];
  /** Whether the next pose will differ even if the battle stands still. */
  isMoving = false;

  readonly #creatures: Creature[];
  /** By part: how far it has fallen, and where it is. */
  readonly #fallen: Float32Array;
  readonly #places: Triple[] = [];
  #shots: (Hit & { age: number })[] = [];
  #time = 0;

  constructor(readonly frame: Frame) {
    this.#creatures = frame.index.positions.map((perch, form) => ({ plan: bodyPlan(frame, form), form, perch, middle: [0, 0, 0] }));
    this.#fallen = new Float32Array(frame.parts.length);
    frame.hits.length = 0;
  }

  /** Poses every creature a little later: in a ring, or on the grid of the core if there is one. */
  pose(elapsedMs: number, glowCycles: number, floor?: Grid): void {
    this.#time += elapsedMs / 1000;
    [this.pieces, this.isMoving] = [[], false];
    const ease = 1 - Math.exp(-elapsedMs / 140);
    const scale = floor ? 0.5 : Math.min(1.25, 2.2 / Math.sqrt(this.#creatures.length + 1));
    this.nameplates = this.#creatures.map((creature, warrior) => {
      const target = floor ? this.#perch(creature, warrior, floor) : this.#seat(warrior);
      creature.foot = lerp(creature.foot ?? target, target, ease);
      this.isMoving ||= Math.hypot(creature.foot[0] - target[0], creature.foot[2] - target[2]) > 0.01;
      return { at: along(creature.foot, [0, 0, 1], 1.25 * scale), status: this.#poseBody(creature, creature.foot, warrior, scale, ease, glowCycles) };
    });
    this.#poseShots(elapsedMs, scale);
  }

  #seat(warrior: number): Triple {
    const n = this.#creatures.length;
    const angle = (2 * Math.PI * (warrior - (n - 1) / 2)) / n;
    const radius = n === 1 ? 0 : n === 2 ? 2.9 : 4.1;
    return [radius * Math.sin(angle), 0, -radius * Math.cos(angle)];
  }

  /** A creature stays on a cell for as long as its processes keep coming back. */
  #perch(creature: Creature, warrior: number, floor: Grid): Triple {
    const { queues, runner, ranAt, cycles } = this.frame;
    const isInUse = runner[creature.perch] === warrior + 1 && cycles - ranAt[creature.perch] < 2 * queues[warrior].length + 50;
    if (!isInUse && queues[warrior].length > 0) creature.perch = queues[warrior].at(0);
    const [column, row] = floor.place(creature.perch);
    const unit = floorSide / Math.max(floor.columns, floor.rows);
    return [(column + 0.5 - floor.columns / 2) * unit, 0, (row + 0.5 - floor.rows / 2) * unit];
  }

  /** Adds a creature's pieces, and returns how it is. */
  #poseBody(creature: Creature, foot: Triple, warrior: number, scale: number, ease: number, glowCycles: number): string {
    const { frame } = this;
    const processes = frame.queues[warrior].length;
    const isDead = processes === 0;
    creature.form = captorOf(frame, warrior, creature.form);
    const isCaptive = creature.form !== warrior;
    const skin = isDead ? mix(colourOf(warrior), rubble, 0.8) : colourOf(creature.form);
    const girth = scale * (0.5 + 0.05 * Math.log10(processes + 1));
    const middle = along(foot, up, isDead ? girth * 0.7 : scale * (1.45 + 0.05 * Math.sin(3 * this.#time + warrior)));
    creature.middle = middle;
    this.pieces.push({ kind: "base", at: foot, direction: up, size: 1.1 * scale, colour: mix(screen, colourOf(warrior), 0.55) });
    this.pieces.push({ kind: "torso", at: middle, direction: up, size: girth, colour: skin });

    const yaw = Math.atan2(-foot[0], 5 - foot[2] / 2); // towards the others, and the audience
    const wounds: Partial<Record<Wound, number>> = {};
    for (const limb of this.#creatures[creature.form].plan) {
      const { wound, by = 0 } = (isCaptive ? undefined : woundOf(frame, limb.part)) ?? {};
      if (wound) wounds[wound] = (wounds[wound] ?? 0) + 1;
      const fall = isCaptive ? 0 : this.#fall(limb.part, isDead || wound === "smashed", ease);
      const home = frame.homes[limb.part];
      const isBusy = !isDead && frame.ranAt[home] > 0 && frame.cycles - frame.ranAt[home] < glowCycles;
      const [x, y, z] = limb.direction;
      const direction: Triple = [x * Math.cos(yaw) + z * Math.sin(yaw), y, z * Math.cos(yaw) - x * Math.sin(yaw)];
      const reach = scale * limb.reach * (isBusy && !wound ? 1 + 0.07 * Math.sin(14 * this.#time + limb.part) : 1);
      const size = scale * limb.size * (wound === "chipped" ? 0.65 : 1);
      const held = along(middle, direction, reach);
      const at = lerp(held, [held[0], size / 2, held[2]], fall);
      const tone = wound === "converted" ? colourOf(by) : wound === "chipped" ? mix(skin, colourOf(by), 0.5) : mix(skin, isBusy ? white : screen, 0.25);
      this.pieces.push({ kind: limb.organ, at, direction, size, colour: mix(tone, rubble, fall) });
      if (fall < 0.1) this.pieces.push({ kind: "stalk", at: lerp(middle, at, 0.5), direction, size: size * 0.22, length: reach / 2, colour: mix(skin, screen, 0.45) });
      if (wound === "webbed") this.pieces.push({ kind: "web", at, direction, size: size * 1.7, colour: colourOf(by) });
      if (!isCaptive) this.#places[limb.part] = at;
    }
    if (isDead) return "eliminated";
    if (isCaptive) return `captured by ${frame.listings[creature.form].name}`;
    return [count(processes, "process", "processes"), ...Object.entries(wounds).map(([wound, n]) => `${n} ${wound}`)].join(", ");
  }

  #fall(part: number, isDown: boolean, ease: number): number {
    const left = Number(isDown) - this.#fallen[part];
    this.isMoving ||= Math.abs(left) > 0.01;
    this.#fallen[part] += left * ease;
    return this.#fallen[part];
  }

  #poseShots(elapsedMs: number, scale: number): void {
    const fired = this.frame.hits.splice(0).slice(0, Math.min(4, mostShots - this.#shots.length));
    this.#shots = [...this.#shots, ...fired.map((hit) => ({ ...hit, age: 0 }))].filter((shot) => shot.age < 1);
    for (const shot of this.#shots) {
      const from = this.#places[shot.from] ?? this.#creatures[shot.attacker].middle;
      const to = this.#places[shot.to] ?? this.#creatures[this.frame.parts[shot.to].warrior].middle;
      for (const trail of [0, 1, 2, 3]) {
        const share = Math.max(0, shot.age - trail * 0.035);
        const at = along(lerp(from, to, share), up, 5 * scale * share * (1 - share));
        this.pieces.push({ kind: "shot", at, direction: up, size: scale * (0.13 - 0.025 * trail), colour: mix(colourOf(shot.attacker), white, 0.4) });
      }
      shot.age += elapsedMs / flightMs;
      this.isMoving = true;
    }
  }
}
