// Assembles a source for its listing or its faults.

import * as api from "./engine/api_gen";
import { RedmarsError } from "./engine/transport";
import { type Source, warriorOf } from "./setup";

export interface Check {
  /** Missing if the source has errors. */
  listing?: api.Listing;
  diagnostics: api.Diagnostic[];
}

/** The editor and the arena ask about the same few sources. */
const remembered = new Map<string, Promise<Check>>();
const mostRemembered = 32;

async function assemble(warrior: api.Warrior): Promise<Check> {
  try {
    const listing = await api.list(warrior);
    return { listing, diagnostics: listing.warnings };
  } catch (error) {
    if (error instanceof RedmarsError && error.kind === "source") return { diagnostics: error.diagnostics };
    throw error;
  }
}

export function check(source: Source, options: api.LoadOptions): Promise<Check> {
  const key = JSON.stringify([source.language, source.source, options]);
  const answer = remembered.get(key) ?? assemble(warriorOf(source, options));
  remembered.delete(key);
  remembered.set(key, answer);
  answer.catch(() => remembered.delete(key));
  for (const old of [...remembered.keys()].slice(0, -mostRemembered)) remembered.delete(old);
  return answer;
}

/** Returns the first error of a failed check, as a sentence. */
export function firstError({ diagnostics }: Check): string {
  const fault = diagnostics.find((d) => d.severity === "error");
  return `${fault?.line ? `line ${fault.line}: ` : ""}${fault?.message}`;
}
