import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { expect, openBattle, press, rows, test } from "./fixtures";

const source = (page: Page) => page.locator(".cm-content");
const problems = (page: Page) => page.getByRole("status", { name: "Problems" });
const roster = (page: Page) => page.getByRole("group", { name: "Warriors" });

async function retype(page: Page, text: string) {
  await source(page).click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type(text);
}

test("write a warrior, mend its error, battle, convert it and reload", async ({ page }) => {
  await openBattle(page, { lineup: ["@imp"] });
  await press(page, "+ Add");
  await press(page, "New Redcode");
  await retype(page, ";name Wicket\n;assert 1\nwait jpm wait, <-10\n");
  await expect(problems(page)).toContainText("Line 3: unknown opcode");
  await expect(page.locator(".cm-line").nth(2).locator(".cm-lintRange-error")).toHaveText("jpm");
  await expect(page.getByRole("button", { name: "Run" })).toBeDisabled();

  await problems(page).getByRole("button").first().click();
  for (const key of ["Delete", "Delete", "Delete", "j", "m"]) await page.keyboard.press(key);
  await page.getByRole("option", { name: /^jmp ?continues at A/ }).click();
  await expect(problems(page)).toHaveText("✓ 1 instruction");
  await page.keyboard.press("Control+Enter");
  await expect(page.getByRole("region", { name: "Post-mortem" })).toContainText("Wicket wins in cycle");
  await press(page, "Play match");
  const score = await rows(page, "Match");

  for (const [language, sign] of [["JavaScript", 'name("Wicket");'], ["Python", "import *"], ["Redcode", ";name Wicket"]]) {
    await press(page, `Convert to ${language}`);
    await expect(source(page)).toContainText(sign);
    await press(page, "Play match");
    expect(await rows(page, "Match")).toEqual(score);
  }
  await source(page).click();
  await page.keyboard.type("; kept");
  await page.reload();
  await expect(source(page)).toContainText("; kept");

  await press(page, "Take out Wicket");
  await press(page, "+ Add");
  await expect(page.getByRole("list", { name: "Your warriors" })).toContainText("Wicket Redcode");
});

test("scripts have errors on their line, completion and a sandbox", async ({ page }) => {
  await openBattle(page, { lineup: ["@imp"] });
  await press(page, "+ Add");
  await press(page, "New Python");
  await retype(page, "nop(0)\nmvo(0, 1)\n");
  await expect(problems(page)).toContainText("Line 2:");
  await page.keyboard.type("apostin");
  await expect(page.getByRole("option")).toContainText("returns }x");
  await page.keyboard.press("Tab");
  await expect(source(page)).toContainText("apostinc");
  await press(page, "+ Add");
  await press(page, "New JavaScript");
  await retype(page, "for (;;);");
  await expect(problems(page)).toContainText(/Line 1: .*limit/);
  await retype(page, "console.log(typeof fetch); mov(0, 1)");
  await expect(problems(page)).toContainText("undefined");
});

test("the library is searched, and files come by dialog and by drop", async ({ page }) => {
  await openBattle(page, { lineup: ["@imp"] });
  await press(page, "+ Add");
  await page.getByRole("searchbox").fill("VAMPIRE fang");
  await page.getByRole("list", { name: "For these rules" }).getByRole("button", { name: /^Vampire/ }).click();
  await expect(roster(page)).toContainText("Vampire");

  await press(page, "+ Add");
  const latin1 = Buffer.from(";name Old\r\n; caf\xe9\r\n;assert 1\r\njmp 0\r\n", "latin1");
  const chooser = page.waitForEvent("filechooser");
  await press(page, "Open files…");
  const wide = Buffer.from('\ufeffname("Wide");\r\njmp(0);', "utf16le");
  await (await chooser).setFiles([{ name: "WIDE.JS", mimeType: "text/plain", buffer: wide }, { name: "old.red", mimeType: "text/plain", buffer: latin1 }]);
  await expect(roster(page)).toContainText(/Wide.*Old/);
  const saved = page.waitForEvent("download");
  await press(page, "Save");
  expect(readFileSync(await (await saved).path())).toEqual(latin1);

  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([";name Dropped\njmp 0"], "dropped.red"));
    return transfer;
  });
  await source(page).dispatchEvent("drop", { dataTransfer });
  await expect(roster(page)).toContainText(/Old.*Dropped/);
});

test("two tabs keep each other's work", { tag: "@interface" }, async ({ page, context }) => {
  await openBattle(page, { lineup: ["@imp"] });
  const other = await context.newPage();
  await other.goto("./");
  await retype(other, ";name First\njmp 0");
  await expect(source(page)).toContainText("First");
  await press(page, "+ Add");
  await press(page, "New Redcode");
  await retype(page, ";name Second\njmp 0");
  await expect(roster(page)).toContainText("Second");
  await retype(other, ";name Third\njmp 0");
  await expect(roster(other)).toContainText("Third");
  await other.reload();
  await press(other, "+ Add");
  await expect(other.getByRole("list", { name: "Your warriors" })).toContainText(/Second.*Third/);
});

test("import by URL is the server's alone, and only from the archives", async ({ page }, { project }) => {
  await openBattle(page, { lineup: ["@imp"] });
  await press(page, "+ Add");
  await expect(page.getByRole("searchbox")).toBeVisible();
  if (project.name === "static") return expect(page.getByLabel("Archive URL")).toHaveCount(0);
  await page.getByLabel("Archive URL").fill(`https://${new URL(page.url()).host}/imp.red`);
  await press(page, "Import");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("is not allowed");
});

test("Ctrl-Enter runs what was just typed, and a comment or another page loses nothing", { tag: "@interface" }, async ({ page }) => {
  await openBattle(page, { lineup: ["@imp"], preset: "nano" });
  await retype(page, ";name Brief\nnop 0\nnop 0");
  await page.keyboard.press("Control+Enter");
  await expect(page.getByRole("region", { name: "Post-mortem" })).toContainText("Brief runs into empty core");
  await press(page, "Step back");
  await expect(page.getByRole("timer")).toHaveText("cycle 2 of 3");
  await source(page).click();
  await page.keyboard.type(" ; why");
  await page.getByRole("link", { name: "Ladder" }).click();
  await page.getByRole("button", { name: "Start a ladder" }).waitFor();
  await page.goBack();
  await expect(page.getByRole("timer")).toHaveText("cycle 2 of 3");
  await source(page).click();
  await page.keyboard.press("ControlOrMeta+z");
  await expect(source(page)).not.toContainText("why");
});

test("a browser that stores nothing says so, and keeps the work while the page lasts", { tag: "@interface" }, async ({ page }) => {
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await openBattle(page, { lineup: ["@imp"] });
  await retype(page, ";name Precious\njmp 0");
  await expect(roster(page)).toContainText("Precious");
  await press(page, "Convert to Python");
  await expect(source(page)).toContainText("import *");
  await expect(page.getByText("storage is full")).toBeVisible();
  await press(page, "+ Add");
  await expect(page.getByRole("list", { name: "Your warriors" })).toContainText("Precious Redcode");
});
