// The routes of internal/web/setups, and the platform's result shape.

export interface Range {
  min: number;
  /** 0 is no limit. */
  max: number;
}

export interface Option {
  group: string;
  key: string;
  default: unknown;
  choices?: unknown[];
  min?: number;
  max?: number;
  step?: number;
  comment?: string;
}

export interface Arena {
  name: string;
  limits: Record<"teams" | "participants" | "participantsPerTeam", Range>;
  options: Option[];
  /** The address of its replay page, or "". */
  replay: string;
  interfaces: { name: string; url: string }[];
  participants: string[];
}

export interface Catalogue {
  arenas: Arena[];
  maxSeats: number;
}

export type Settings = Record<string, Record<string, unknown>>;

/** One of the arena's participants, a script, or a person at a page. */
export type Seat = { participant: number } | { script: string } | { page: string };

export interface Setup {
  arena: number;
  settings: Settings;
  console: boolean;
  teams: Seat[][];
}

export interface Entry {
  type: string;
  value?: unknown;
}

export interface Match {
  scores?: { score: number }[];
  error?: { type: string; value: unknown };
  faults?: { participant: string; message: string; count: number; out?: boolean }[];
  log: Entry[];
}

export interface Result {
  arena?: string;
  settings: Settings;
  teams: { members: { name: string; color: string }[] }[];
  match: Match[];
  result: { team: Record<"total" | "average", { score: number }>[] };
}

export interface GameEvent {
  seat: number;
  worker: number;
  post?: number;
  message?: unknown;
  briefing?: { settings: Settings; opponents: unknown[] };
  result?: Result;
  error?: string;
}

/** Gets a route or, given a body, posts to it. */
export async function call<T>(route: string, body?: object, init: RequestInit = {}): Promise<T> {
  const posting = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`api/${route}`, { ...posting, ...init }).catch(() => {
    throw new Error("the server does not answer: is redmars serve still running?");
  });
  const { result, error } = await response.json();
  if (error) throw new Error(error.message);
  return result;
}

export function describeAbort({ type, value }: NonNullable<Match["error"]>): string {
  return [type, typeof value === "string" ? value : JSON.stringify(value ?? undefined)].filter(Boolean).join(": ");
}
