import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { expect, press, redmars, rows, test } from "./fixtures";
import { serve } from "./servers";

const hostile = "<img src=x onerror=alert(1)>";
let folder: string;
let server: Awaited<ReturnType<typeof serve>>;

test.beforeAll(async () => {
  folder = mkdtempSync(join(tmpdir(), "redmars-setups-"));
  writeFileSync(join(folder, `${hostile}.js`), "onmessage = () => postMessage(0)");
  server = await serve("--arena", "tests/setups/game", "--participant", folder);
});

test.afterAll(() => {
  server.stop();
  rmSync(folder, { recursive: true });
});

async function open(page: Page, arena: string, ...seats: string[]) {
  await page.goto(`${server.url}setups/`);
  await page.getByLabel("Arena", { exact: true }).selectOption({ label: arena });
  for (const [i, label] of seats.entries()) await page.getByLabel(`Team ${i + 1}`, { exact: true }).selectOption({ label });
}

const replayOf = (page: Page) => page.getByTitle("Replay").contentFrame();

test("a match equals the command line's, its replay shows it, and the setup survives a reload", async ({ page }) => {
  await open(page, "Kalaha", "greedy", "random");
  await page.getByLabel("Board length").fill("5");
  await page.getByText("General", { exact: true }).click();
  await page.getByLabel("Seed", { exact: true }).fill("7");
  await page.reload();
  await press(page, "Play");
  const [a, b] = redmars("algogames", "run", "@kalaha", "@kalaha/greedy", "@kalaha/random", "--seed", "7", "--set", "boardLength=5").match[0].scores;
  expect(await rows(page, "Scores")).toEqual([["greedy", `${a.score}`], ["random", `${b.score}`]]);
  await expect(replayOf(page).getByRole("status")).toHaveText("greedy begins.");
  await replayOf(page).getByLabel("Move", { exact: true }).press("End");
  await expect(replayOf(page).getByRole("status")).toContainText(`The game ends greedy ${a.score}, random ${b.score}.`);

  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save result")]);
  await page.reload();
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Open a result…")]);
  await chooser.setFiles(await download.path());
  await expect(replayOf(page).getByRole("status")).toHaveText("greedy begins.");
});

test("a person plays Kalaha to the end, on a phone", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await open(page, "Kalaha", "You (Human)", hostile);
  await page.getByLabel("Board length").fill("3");
  await press(page, "Play");
  const pit = page.getByTitle("Seat 1").contentFrame().locator("#board :enabled").first();
  await expect(async () => {
    if (await pit.isVisible()) await pit.click({ timeout: 1000 });
    await expect(page.getByRole("table")).toBeVisible({ timeout: 100 });
  }).toPass({ intervals: [50] });
  // The person has always sown the leftmost pit, as the arena does for this participant.
  const leftmost = join(folder, `${hostile}.js`);
  const [a, b] = redmars("algogames", "run", "@kalaha", leftmost, leftmost, "--set", "boardLength=3").match[0].scores;
  expect(await rows(page, "Scores")).toEqual([["You", `${a.score}`], [hostile, `${b.score}`]]);
  await expect(page.getByLabel("Faults")).toHaveCount(0);
  await expect(replayOf(page).locator("#far")).toHaveText(hostile);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});

test("stopped matches do not fill the server", async ({ page }) => {
  await open(page, "Kalaha", "greedy", "You (Human)");
  for (let i = 0; i < 6; i++) {
    await press(page, "Play");
    await expect(page.getByTitle("Seat 2").contentFrame().getByRole("status")).toContainText("Your move");
  }
  await press(page, "Stop");
  await expect(page.getByRole("status")).toHaveText("The match was stopped.");
});

test("a script that is written on the page shows its faults and its console", async ({ page }) => {
  await open(page, "Core War", "Your script", "imp");
  await page.getByLabel("Show what scripts print").check();
  await page.getByRole("textbox", { name: "Your script" }).fill("onmessage = ({data}) => { console.log(data?.rules.coreSize); while (data); }");
  await press(page, "Play");
  await expect(page.getByLabel("Faults")).toContainText("Your script missed 3 replies: participant.js:1: the script took more steps");
  await expect(page.getByRole("log")).toContainText("[Your script] 8000");
  await expect(replayOf(page).getByText("imp: Imp")).toBeVisible();
});

test("a page in the oldest style gets our helper, with teams and an abort", async ({ page }) => {
  await open(page, "game", "one");
  await expect(page.locator("small").first()).toHaveText("Bold words");
  await press(page, "Add a member to team 1");
  await press(page, "Add a team");
  await press(page, "Remove Team 2, member 2");
  await press(page, "Play");
  expect(await rows(page, "Scores")).toEqual([["one, one (2)", "2"], ["one (3)", "1"]]);
  await expect(replayOf(page).locator("body")).toHaveText("one tick 1 1 #0072b2 undefined");
  await page.getByLabel("Mode").selectOption("Abort");
  await press(page, "Play");
  await expect(replayOf(page).locator("body")).toContainText("Rules: no good");
});

test("an arena's page reaches neither the API nor the site, in a frame or in a tab", async ({ page, problems }) => {
  await open(page, "game", "one");
  await press(page, "Play");
  await expect(replayOf(page).locator("body")).toContainText("tick");
  const attempts = async () => {
    const tries = [() => fetch("/setups/api/arenas", { mode: "no-cors" }), () => fetch("/api/presetNames", { method: "POST", mode: "no-cors" }), () => localStorage.length, () => fetch("index.html")];
    return [origin, ...(await Promise.allSettled(tries.map(async (attempt) => attempt()))).map(({ status }) => status)];
  };
  const confined = ["null", "rejected", "rejected", "rejected", "fulfilled"];
  const [, frame] = page.frames();
  expect(await frame.evaluate(attempts)).toEqual(confined);
  await page.goto(frame.url());
  expect(await page.evaluate(attempts)).toEqual(confined);
  expect(problems.splice(0).filter((problem) => !problem.includes("Content Security Policy"))).toEqual([]);
});
