import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { test as base, expect, type Page } from "@playwright/test";

export { expect };

/** Every test fails on a console error, and on a request to another host. */
export const test = base.extend<{ problems: string[] }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  baseURL: ({}, use, { project }) => use(project.name === "static" ? process.env.STATIC_URL : process.env.SERVED_URL),
  problems: [
    async ({ context }, use) => {
      const problems: string[] = [];
      context.on("console", (message) => message.type() === "error" && problems.push(message.text()));
      context.on("weberror", (error) => problems.push(String(error.error())));
      context.on("request", (request) => /^(http:\/\/127\.0\.0\.1:|blob:|data:)/.test(request.url()) || problems.push(request.url()));
      await use(problems);
      expect(problems).toEqual([]);
    },
    { auto: true },
  ],
});

/** Runs the command, and returns its JSON document. */
export function redmars(...args: string[]) {
  return JSON.parse(execFileSync(process.env.REDMARS, [...args, "--json"], { encoding: "utf8", maxBuffer: 1 << 28 }));
}

export function press(page: Page, name: string | RegExp) {
  return page.getByRole("button", { name, exact: true }).click();
}

export function rows(page: Page, table: string) {
  const body = page.getByRole("table", { name: table, exact: true }).locator("tbody tr");
  return body.first().waitFor().then(() => body.evaluateAll((all) => all.map((row) => [...row.children].map((cell) => cell.textContent))));
}

export interface Battle {
  lineup: string[];
  preset?: string;
  changes?: object;
  seed?: number;
  round?: number;
  rounds?: number;
}

/** Opens the arena on a battle, through a link. A warrior is Redcode, or @name. */
export async function openBattle(page: Page, { lineup, ...rest }: Battle) {
  const source = (warrior: string) => (warrior.startsWith("@") ? readFileSync(`../../../warriors/library/${warrior.slice(1)}.red`, "utf8") : warrior);
  const setup = { preset: "94", changes: {}, seed: 1, round: 1, rounds: 100, ...rest, lineup: lineup.map((warrior) => ({ language: "red", source: source(warrior) })) };
  await page.goto(`./#/battle/${deflateSync(JSON.stringify({ version: 1, setup, cycle: 0 })).toString("base64url")}`);
  await expect(page.getByRole("timer")).toContainText("cycle 0 of");
}
