import { deflateSync } from "node:zlib";
import type { Page } from "@playwright/test";
import { expect, openBattle, press, test } from "./fixtures";

async function choose(page: Page, button: string | RegExp, files: Record<string, string>) {
  const chooser = page.waitForEvent("filechooser");
  await press(page, button);
  await (await chooser).setFiles(Object.entries(files).map(([name, text]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) })));
}

test("files past their limits are refused by name, and the others come in", async ({ page }) => {
  await openBattle(page, { lineup: ["@imp"] });
  await press(page, "+ Add");
  await choose(page, /^Open files/, { "large.red": " ".repeat(2 ** 20 + 1), "small.red": ";name Small\njmp 0" });
  await expect(page.getByRole("alert")).toContainText("large.red is larger than the limit of 1,048,576 bytes");
  await expect(page.getByRole("group", { name: "Warriors" })).toContainText("Small");
  await page.getByRole("link", { name: "Ladder" }).click();
  await choose(page, "Import…", { "large.json": " ".repeat(4 * 2 ** 20 + 1) });
  await expect(page.getByRole("alert")).toContainText("large.json is larger than the limit of 4,194,304 bytes");
});

test("a link that unpacks to too much is refused", async ({ page }) => {
  const setup = { preset: "94", changes: {}, seed: 1, round: 1, rounds: 100, lineup: [{ language: "red", source: "jmp 0" }] };
  const padded = JSON.stringify({ version: 1, setup, cycle: 0 }) + " ".repeat(10 * 2 ** 20);
  await page.goto(`./#/battle/${deflateSync(padded).toString("base64url")}`);
  await expect(page.getByRole("alert")).toContainText("This link is damaged");
});
