import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { lessons } from "../src/learn/lessons";
import { expect, openBattle, press, redmars, rows, test } from "./fixtures";

test("a tournament equals the command line's, and its duels can be watched", async ({ page }) => {
  const lineup = ["@tiny-paper", "@tiny-scanner", "@tiny-clear"];
  await openBattle(page, { lineup, preset: "tiny", seed: 3, rounds: 40 });
  await page.getByRole("link", { name: "Tournament" }).click();
  await press(page, "none");
  await press(page, "Play tournament");
  const { ranking, matrix, warriors } = redmars("tournament", ...lineup, "--rules", "tiny", "--seed", "3", "--rounds", "40");
  const expected = ranking.map((i, rank) => [`${rank + 1}. ${warriors[i].name}`, ...ranking.map((j) => (i === j ? "" : String(Math.round(100 * matrix[i][j]))))]);
  expect(await rows(page, "Matrix")).toEqual(expected);
  await press(page, /^Tiny Clear scores \d+ against Tiny Scanner/);
  await expect(page.getByRole("group", { name: "Warriors" })).toHaveText(/^1Tiny Scanner.2Tiny Clear/);
  await page.goBack();
  await expect(page.getByLabel("Rounds a pair")).toHaveValue("40");
  await expect(page.getByRole("checkbox", { name: "Tiny Paper" })).not.toBeChecked();
});

test("long work can be stopped, and the page goes on", async ({ page }) => {
  await openBattle(page, { lineup: ["@imp", "@silk"], rounds: 100000 });
  await press(page, "Play match");
  await press(page, "Go to the end");
  await expect(page.locator(".outcome")).not.toBeEmpty();
  await press(page, "Stop");
  await page.getByLabel("Rounds").fill("2");
  await press(page, "Play match");
  expect(await rows(page, "Match")).toHaveLength(2);
});

test("the ladder survives a reload, and is the command line's file", async ({ page }, info) => {
  mkdirSync(info.outputDir, { recursive: true });
  const [file, mine] = [info.outputPath("ladder.json"), info.outputPath("mine.red")];
  writeFileSync(mine, ";name Mine\n;assert 1\nspl #0, <9\nmov 2, <-7\ndjn -1, <30\n");
  await openBattle(page, { lineup: [readFileSync(mine, "utf8")], preset: "nano" });
  await page.getByRole("link", { name: "Ladder" }).click();
  await press(page, "Start a ladder");
  await press(page, "Challenge");
  await expect(page.getByRole("status")).toContainText("Mine enters at");
  await page.reload();
  const places = await rows(page, "Ladder");
  const expected = redmars("ladder", "challenge", "--starters", mine, "--rules", "nano", "--seed", "1", "--rounds", "50", "--file", file);
  expect(places.map(([, name, , age, wins]) => [name, age, wins])).toEqual(expected.warriors.map((w) => [w.name, `${w.age}`, `${w.wins}`]));
  const saved = page.waitForEvent("download");
  await press(page, "Export");
  expect(readFileSync(await (await saved).path(), "utf8")).toBe(readFileSync(file, "utf8"));

  const importFile = async (path: string) => {
    const chooser = page.waitForEvent("filechooser");
    await press(page, "Import…");
    await (await chooser).setFiles(path);
  };
  await importFile(mine);
  await expect(page.getByRole("alert")).toContainText("not a whole ladder");
  expect(await rows(page, "Ladder")).toEqual(places);
  redmars("ladder", "challenge", "@imp", "--file", file);
  page.once("dialog", (question) => question.accept());
  await importFile(file);
  await expect(page.getByRole("table", { name: "Ladder" })).toContainText("Imp");
  const square = page.getByRole("button", { name: /^Mine scores \d+ against Imp/ });
  const perHundred = Number(await square.textContent());
  await square.click();
  await press(page, "Play match");
  await expect(page.getByRole("button", { name: /^Rules/ })).toHaveText("Rules: nano");
  expect(Number((await rows(page, "Match"))[1][4])).toBe(perHundred / 2);
});

test("the species map has the command line's figures", async ({ page }) => {
  await openBattle(page, { lineup: ["@tiny-paper"], preset: "tiny" });
  await page.getByRole("link", { name: "Species" }).click();
  const [paper] = redmars("species", "@tiny-paper", "--rules", "tiny").warriors;
  expect((await rows(page, "Profiles"))[0].slice(0, 4)).toEqual([paper.name, paper.family, `${paper.peakProcesses}`, `${paper.cellsExecuted}`]);
  await expect(page.getByRole("table", { name: "Species map" })).toContainText("Tiny Paper");
});

test("every lesson ends as its text leads one to expect", async ({ page }) => {
  const endings = {
    core: "Imp survives",
    death: "Nobody survives",
    bombs: "Pebble wins",
    modes: "Broom survives",
    processes: "Hydra survives",
    paper: "Leaflet wins",
    scissors: "Snips wins",
    gates: "Gate wins",
    scripts: "Whirl wins",
    planes: "Crossroads survives",
  };
  await page.goto("./#/learn");
  for (const { id, title } of lessons) {
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(title);
    await press(page, "Go to the end");
    await expect(page.getByLabel("How it ended")).toContainText(endings[id]);
    await page.getByRole("link", { name: /^Next/ }).click();
  }
  await page.getByRole("searchbox").fill("quickscan");
  await press(page, "Add Kudzu to the arena");
  await expect(page.getByRole("group", { name: "Warriors" })).toContainText("Kudzu");
  for (const [chapter, text] of [["instructions", "djn.b loop, #10"], ["hall-of-fame", "Son of Vain"], ["history", "Bell Labs"]]) {
    await page.goto(`./#/learn/${chapter}`);
    await expect(page.getByRole("article")).toContainText(text);
  }
});

test("Darwin ends as on the command line, and takes the user's organism", async ({ page }) => {
  await page.goto("./#/darwin");
  await page.getByLabel("Protected").selectOption("20");
  await page.getByRole("timer").getByText("tick 0").waitFor();
  await press(page, "New game");
  const log = redmars("darwin", "@breeder", "@hunter", "@adaptive", "--seed", "1", "--protected", "20");
  await expect(page.getByRole("timer")).toContainText(`of ${log.time.toLocaleString("en")}`);
  await press(page, "Go to the end");
  await expect(page.getByRole("status").last()).toContainText(`${log.species[log.winner - 1].name} wins`);
  expect((await rows(page, "Populations")).map((row) => Number(row[3]))).toEqual(log.species.map((s) => s.population));

  await page.getByLabel("Protected").selectOption("0");
  await page.getByText("Write your own").click();
  await page.getByLabel("Language").selectOption("JavaScript");
  await page.locator(".cm-content").fill("const SIZE = 15, PROTECTED = [];\nfunction turn() { kill(0) ) }");
  await press(page, "New game");
  await expect(page.getByRole("status", { name: "Problems" })).toContainText("Line 2:");
  await page.locator(".cm-content").fill("const SIZE = 15, PROTECTED = [];\nfunction turn() { kill(0) }");
  await press(page, "New game");
  await expect(page.getByRole("table", { name: "Populations" })).toContainText("Yours");
  await press(page, "Go to the end");
  await expect(page.getByText("Yours was exterminated")).toBeVisible();
  expect((await rows(page, "Populations"))[3][3]).toBe("0");
});
