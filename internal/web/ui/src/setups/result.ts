import { bytesOf, button, type Child, count, h, saveFile, table } from "../dom";
import { type Arena, describeAbort, type Result } from "./api";
import { Frame } from "./frame";

function scores({ teams, match, result }: Result): Child {
  const completed = match.filter(({ scores }) => scores).length;
  const headings = completed > 1 ? ["Team", ">Total", ">Average"] : ["Team", ">Score"];
  const rows = teams.map(({ members }, i) => {
    const swatch = h("span", { className: "swatch", style: { "background-color": members[0].color } });
    return [[swatch, members.map(({ name }) => name).join(", ")], result.team[i].total.score, result.team[i].average.score].slice(0, headings.length);
  });
  return completed > 0 && table("Scores", headings, rows);
}

function troubles({ match }: Result): Child {
  const lines = match.flatMap(({ error, faults = [] }, i) => {
    const where = match.length > 1 ? `Match ${i + 1}` : "The match";
    if (error) return `${where} was aborted. ${describeAbort(error)}`;
    return faults.map(({ participant, message, count: times, out }) => `${participant} ${out ? "dropped out" : `missed ${count(times, "reply", "replies")}`}: ${message}`);
  });
  const distinct = [...new Set(lines)].slice(-10);
  return distinct.length > 0 && h("ul", { className: "troubles error", ariaLabel: "Faults" }, distinct.map((line) => h("li", {}, line)));
}

function printed({ match }: Result): Child {
  const lines = match.flatMap(({ log }) => log).flatMap(({ type, value }) => {
    const { arguments: list, meta } = (value ?? {}) as { arguments?: unknown; meta?: { participantName?: string } };
    if (!type.endsWith("-console") || !Array.isArray(list)) return [];
    return `[${meta?.participantName ?? "arena"}] ${list.map((word) => (typeof word === "string" ? word : JSON.stringify(word))).join(" ")}`;
  });
  return lines.length > 0 && h("pre", { className: "console", role: "log", ariaLabel: "Console", tabIndex: 0 }, lines.join("\n"));
}

function replay(arena: Arena, result: Result): Child {
  if (!arena.replay) return h("p", { className: "faint" }, "This arena has no replay page in its folder.");
  if (result.match.every(({ log }) => log.length === 0)) return null;
  const frame = new Frame(arena.replay, "Replay");
  frame.send({ type: "Arena-Result", arenaResult: result });
  return frame.element;
}

/** Returns the scores, the faults, the arena's own replay and the console. */
export function resultView(arena: Arena, result: Result): Child {
  const save = button("Save result", () => saveFile("result.json", JSON.stringify(result)), { className: "push" });
  const seed = h("p", { className: "faint" }, `${count(result.match.length, "match", "matches")}, seed ${result.settings.general.seed}`);
  return [h("div", { className: "row" }, h("div", {}, h("h2", {}, arena.name), seed), save), scores(result), troubles(result), replay(arena, result), printed(result)];
}

/** Reads what "Save result" or the command line wrote. */
export async function readResult(file: File): Promise<Result> {
  const mostBytes = 256 << 20;
  const result = await new Response(await bytesOf(file, mostBytes)).json().catch(() => undefined);
  if (![result?.match, result?.teams, result?.result?.team].every(Array.isArray)) throw new Error(`${file.name} is not the result of a match.`);
  return result;
}
