import * as api from "./engine/api_gen";

let known: api.Encyclopedia | undefined;

export async function encyclopedia(): Promise<api.Encyclopedia> {
  known ??= await api.readEncyclopedia();
  return known;
}

/** Reports whether some text holds every word of a search. */
export function matches(query: string, ...texts: string[]): boolean {
  const all = texts.join(" ").toLowerCase();
  return query.toLowerCase().split(/\s+/).every((word) => all.includes(word));
}

export function entryMatches(query: string, { id, name, family, rules, strategy }: api.LibraryEntry): boolean {
  return matches(query, id, name, family, rules, ...strategy);
}
