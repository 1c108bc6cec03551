import { attempt, h } from "../dom";
import { readLink } from "../link";
import type { Visit } from "./page";

/** Opens the battle of a link in the arena. */
export default async function battle({ workspace, path }: Visit): Promise<HTMLElement> {
  let target = "#/arena";
  await attempt(async () => {
    const { setup, cycle } = await readLink(path[0] ?? "");
    const { lineup, preset, changes, seed, round, rounds } = setup;
    workspace.stage({ lineup, preset, changes, seed, round, rounds });
    target += `/${cycle}`;
  });
  location.replace(target);
  return h("div");
}
