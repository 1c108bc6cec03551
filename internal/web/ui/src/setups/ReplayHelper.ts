// The global ReplayHelper that replay pages load: the union of the platform's versions, for a match that is over.

import { describeAbort, type Entry, type Match, type Result } from "./api";
import { colorOf, joinHost, tellHost } from "./guest";

type Test = (entry: Entry) => boolean;

/** Older pages use what get returns at once, and newer ones await it, so it is no promise. */
function logOf({ log, scores }: Match) {
  const entries = log.map((entry, i) => ({ ...entry, id: i + 1 }));
  const logTypes: Record<string, number> = Object.create(null);
  for (const { type } of log) logTypes[type] = (logTypes[type] ?? 0) + 1;
  const methods = {
    get: (index: number) => entries.at(index),
    last: (test: Test = () => true) => entries.findLast(test),
    count: (test: Test = () => true) => entries.filter(test).length,
    getSince: async (id = 0) => entries.slice(id),
    awaitCompletion: async () => ({ scores, logTypes }),
  };
  for (const [name, value] of Object.entries(methods)) Object.defineProperty(entries, name, { value });
  return entries;
}

function replayOf(result: Result) {
  const match = result.match.map((one) => {
    const { error } = one;
    if (error) Object.defineProperty(error, "toString", { value: () => describeAbort(error) }); // it used to be text
    return { ...one, log: logOf(one) };
  });
  const teams = result.teams.map(({ members }) => ({
    color: colorOf(members[0].color),
    members: members.map((member) => ({ ...member, color: colorOf(member.color) })),
  }));
  const error = match.at(-1)?.error;
  return {
    arenaResult: { ...result, teams, match, matchLogs: match },
    onAbort: new Promise((resolve) => error && resolve({ status: "aborted", error })),
    addOnMatchStartListener: (): void => {}, // every match is in the result already
    toggleDefaultConsole: (): boolean => false, // the Setups page shows the console
  };
}

const replay = new Promise((resolve) => {
  joinHost<{ type: string; arenaResult: Result }>(({ type, arenaResult }) => type === "Arena-Result" && resolve(replayOf(arenaResult)));
});

Object.assign(globalThis, { ReplayHelper: { init: (callback: (replay: unknown) => void): void => void replay.then(callback) } });
tellHost({ type: "ReplayHelper-Initiated" });
