import { attempt, h } from "../dom";
import { readLink } from "../link";
import type { Visit } from "./page";

/** Opens the battle of a link in the arena. */
export default async function battle({ workspace, path }: Visit): Promise<HTMLElement> {
  let target = "#/arena";
  await attempt(async () => {
    const { setup, cycle, turns } = await readLink(path[0] ?? "");
    const { lineup, preset, changes, seed, round, rounds } = setup;
    workspace.stage({ lineup, preset, changes, seed, round, rounds });
    target += `/${cycle}/${Number(turns)}`;
  });
  location.replace(target);
  return h("div");
}
