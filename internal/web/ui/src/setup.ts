// A battle as the user set it up, and how it becomes calls to the library.

import * as api from "./engine/api_gen";

export const languages = { red: "Redcode", js: "JavaScript", py: "Python", star: "Starlark" };
export type Language = keyof typeof languages;

export const mostWarriors = 8;
export const mostRounds = 100000;

export interface Source {
  language: Language;
  source: string;
}

/** Rules, as a hill and changes to it. */
export interface Hill {
  preset: string;
  changes: api.PresetOptions;
}

export interface Setup<W extends Source = Source> extends Hill {
  lineup: W[];
  seed: number;
  /** The one to watch, from 1. */
  round: number;
  /** In the match. */
  rounds: number;
}

export function languageOf(filename: string): Language {
  const extension = filename.toLowerCase().split(".").pop() ?? "";
  return Object.hasOwn(languages, extension) ? (extension as Language) : "red";
}

export function sourceOf(file: api.SourceFile): Source {
  return { language: languageOf(file.filename), source: file.source };
}

export async function librarySource(id: string): Promise<Source> {
  return sourceOf(await api.librarySource(id));
}

/** Returns the rules that the library names by a hill, or by the shape of a torus. */
export function hillOf(rules: string): Hill {
  return /^\d+x\d/.test(rules) ? { preset: "94", changes: { torus: rules } } : { preset: rules, changes: {} };
}

export function describeHill({ preset, changes: { torus, ...others } }: Hill): string {
  return `${preset}${torus ? ` on ${torus}` : ""}${Object.keys(others).length > 0 ? ", changed" : ""}`;
}

export function rulesOf(hill: Hill): Promise<api.Rules> {
  return api.preset(hill.preset, hill.changes);
}

export function sourceOptions({ language }: Source, options: api.LoadOptions): api.SourceOptions {
  return { filename: `warrior.${language}`, ...options };
}

export function warriorOf(warrior: Source, options: api.LoadOptions): api.Warrior {
  return api.assemble(warrior.source, sourceOptions(warrior, options));
}

/** Returns what a warrior may know of the match that it is in. */
export async function loadOptions(setup: Setup): Promise<api.LoadOptions> {
  return { rules: await rulesOf(setup), warriors: setup.lineup.length, rounds: setup.rounds };
}

export function isSource(value: unknown): value is Source {
  const { language, source } = Object(value);
  return Object.hasOwn(languages, language) && typeof source === "string";
}

/** Reports whether something from storage or a link has the form of a setup. The library checks its rules. */
export function isSetup(value: unknown): value is Setup {
  const { lineup, preset, changes, seed, round, rounds } = Object(value);
  const within = (n: number, least: number, most: number): boolean => Number.isInteger(n) && least <= n && n <= most;
  const warriors = Array.isArray(lineup) && within(lineup.length, 1, mostWarriors) && lineup.every(isSource);
  const numbers = within(seed, 0, Number.MAX_SAFE_INTEGER) && within(round, 1, mostRounds) && within(rounds, 1, mostRounds);
  return warriors && numbers && typeof preset === "string" && Object(changes) === changes;
}
