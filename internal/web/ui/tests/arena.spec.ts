import type { Page } from "@playwright/test";
import { expect, openBattle, press, redmars, rows, test } from "./fixtures";

const clock = (page: Page) => page.getByRole("timer");
const runningNow = (page: Page) => page.getByRole("group", { name: "Running now" });
const pixels = (page: Page) => page.locator(".core canvas").evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());

async function scrubTo(page: Page, cycle: number) {
  await page.getByLabel("Go to cycle").fill(String(cycle));
  await expect(clock(page)).toContainText(`cycle ${cycle.toLocaleString("en")} of`);
}

test("a match and its post-mortem equal the command line's", async ({ page }) => {
  await openBattle(page, { lineup: ["@tactician", "@dwarf", "@vampire"], seed: 7, round: 3, rounds: 12 });
  const expected = redmars("battle", "@tactician", "@dwarf", "@vampire", "--seed", "7", "--rounds", "12", "--report");
  await press(page, "Play match");
  expect(await rows(page, "Match")).toEqual(expected.warriors.map((w, i) => [`${i + 1}${w.name}`, w.wins, w.losses, w.ties, w.score].map(String)));

  await press(page, "Go to the end");
  const postMortem = page.getByRole("region", { name: "Post-mortem" });
  await expect(postMortem).toContainText(expected.reports[2].summary);
  await press(page, "Next round");
  await expect(page.getByLabel("Round", { exact: true })).toHaveValue("4");
  await expect(page.getByRole("button", { name: "Pause" })).toBeVisible();
  await press(page, "Go to the end");
  await expect(postMortem).toContainText(expected.reports[3].summary);
  const winners = expected.reports.map(({ result, warriors }) => (result === "win" ? warriors.findIndex((w) => w.alive) + 1 : "·"));
  await expect(page.getByRole("toolbar", { name: "Watch a round" })).toHaveText(winners.join(""));
  await press(page, /^Round 9:/);
  await expect(page.getByLabel("Round", { exact: true })).toHaveValue("9");
});

for (const [lineup, changes, flags] of [
  [["@silk", "@one-shot"], {}, []],
  [["@volume-paper", "@volume-clear"], { torus: "40x20x10" }, ["--torus", "40x20x10"]],
] as const) {
  test(`every step of ${lineup.join(" and ")} is the library's, forwards and backwards`, async ({ page }) => {
    await openBattle(page, { lineup: [...lineup], changes });
    // The first reel ends with cycle 256.
    const { steps } = redmars("trace", ...lineup, ...flags, "--seed", "1", "--until", "259", "--steps", "12");
    const next = runningNow(page).locator(".turn span").nth(1);
    await scrubTo(page, 253);
    for (const step of steps) {
      await expect(next).toHaveText(step.instruction);
      await press(page, "Step");
    }
    await expect(clock(page)).toContainText("cycle 259 of");
    for (const step of steps.toReversed()) {
      await press(page, "Step back");
      await expect(next).toHaveText(step.instruction);
    }
    await expect(clock(page)).toContainText("cycle 253 of");
  });
}

test("playing to a moment and jumping to it give the same core", async ({ page }) => {
  await openBattle(page, { lineup: ["@silk", "@silk-imp"] });
  const opening = await pixels(page);
  await press(page, "Run");
  await expect(clock(page)).toContainText(/cycle [2-9],\d\d\d of/);
  await press(page, "Pause");
  await page.waitForTimeout(300);
  const [cycle, played] = [Number(await page.getByLabel("Go to cycle").inputValue()), await pixels(page)];
  expect(played).not.toBe(opening);
  await press(page, "Go to the end");
  await expect(clock(page)).toContainText(/cycle ([\d,]+) of \1/);
  await scrubTo(page, cycle);
  expect(await pixels(page)).toBe(played);
});

test("cells can be hovered and pinned, by pointer and by key, and the ending replayed", { tag: "@interface" }, async ({ page }) => {
  await openBattle(page, { lineup: ["@dwarf", "@b-scanner"] });
  const [core, pins] = [page.locator(".core canvas"), page.getByRole("group", { name: "Pinned cells" })];
  await core.hover({ position: { x: 2, y: 2 } });
  await expect(page.locator(".tip")).toContainText("of 1Dwarf");
  await core.focus();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Enter");
  await expect(pins).toContainText(/^1 /);
  await press(page, "Unpin 1");

  await page.keyboard.press("End");
  const [report] = redmars("battle", "@dwarf", "@b-scanner", "--seed", "1", "--report").reports;
  await press(page, "Replay the ending");
  await expect(pins).toContainText(`${report.killingBlow.cell.address} `);
  await expect(page.getByRole("button", { name: "Pause" })).toBeVisible();
  await expect(page.locator(".outcome")).toContainText("wins");
  await expect(pins).toContainText(`in cycle ${report.cycles.toLocaleString("en")}`);
  await expect(page.locator(".rate")).toHaveText("3,000/s");
});

test("a link brings another browser to the same moment, and a damaged one says so", async ({ page, browser }) => {
  await openBattle(page, { lineup: ["@tiny-paper", "@tiny-clear"], preset: "tiny", changes: { maxProcesses: 99 }, seed: 5, round: 2 });
  await scrubTo(page, 77);
  await press(page, "Step");
  await press(page, "Share");
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  const other = await browser.newPage();
  await other.goto(link);
  await expect(clock(other)).toHaveText(await clock(page).textContent());
  await expect(runningNow(other)).toHaveText(await runningNow(page).textContent());
  await other.goto(link.slice(0, -20));
  await expect(other.getByRole("alert")).toContainText("This link is damaged");
  await other.close();
});

test("rules that the warriors do not fit lead to ones that do", async ({ page }) => {
  await page.goto("./");
  await press(page, "Rules: 94");
  await page.getByLabel("Hill").selectOption("nano");
  await page.getByLabel("Least distance").fill("2");
  await press(page, "Use these rules");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("warriors could overlap");
  await page.getByLabel("Least distance").fill("");
  await press(page, "Use these rules");
  await press(page, "Use library warriors for these rules");
  await expect(page.getByRole("group", { name: "Warriors" })).toContainText("Nano");
  await expect(page.getByRole("button", { name: "Run" })).toBeEnabled();
});

test("a warrior's name stays text everywhere", async ({ page }) => {
  const name = "<img src=x onerror=console.error(1)>";
  await openBattle(page, { lineup: [`;name ${name}\n;author ${name}\n;assert 1\nnop 0\n`, "@nano-clear"], preset: "nano", rounds: 2 });
  const shows = async (selector: string) => {
    await expect(page.locator(selector).first()).toContainText(name);
    await expect(page.locator("main img, dialog img")).toHaveCount(0);
  };
  await shows(".roster");
  await press(page, "Play match");
  await shows("table");
  await press(page, "Go to the end");
  await shows("[aria-label=Post-mortem]");
  await page.locator(".core canvas").hover({ position: { x: 2, y: 2 } });
  await shows(".tip");
  await press(page, "Avatars");
  await shows(".nameplate");
  await press(page, "Convert to Python");
  await expect(page.locator(".cm-content")).toContainText("import *");
  await press(page, "+ Add");
  await shows("dialog");
  await press(page, "Close");
  await page.getByRole("link", { name: "Tournament" }).click();
  await press(page, "Play tournament");
  await shows(".matrix");
  await page.getByRole("link", { name: "Species" }).click();
  await shows(".map");
  await page.getByRole("link", { name: "Ladder" }).click();
  await press(page, "Start a ladder");
  await press(page, "Challenge");
  await shows(".verdict");
  await shows(".matrix");
});
