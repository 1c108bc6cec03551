import type { Page } from "@playwright/test";
import { expect, openBattle, press, test } from "./fixtures";

const picture = async (page: Page) => (await page.locator(".view > canvas").screenshot()).toString("base64");

/** Expects an action to change what the view shows. */
async function changes(page: Page, action: () => Promise<unknown>) {
  const before = await picture(page);
  await action();
  await expect.poll(() => picture(page)).not.toBe(before);
}

/** Returns a function that tells whether three.js has been fetched. */
function watchForThree(page: Page) {
  const scripts: Promise<string>[] = [];
  page.on("response", (response) => response.url().endsWith(".js") && scripts.push(response.text()));
  return async () => (await Promise.all(scripts)).some((script) => script.includes("THREE.WebGLRenderer"));
}

test("a volume turns, zooms and slices, and three.js comes only then", async ({ page }) => {
  const hasThree = watchForThree(page);
  await openBattle(page, { lineup: ["@volume-paper", "@volume-clear"], changes: { torus: "40x20x10" } });
  expect(await hasThree()).toBe(false);
  await press(page, "3D");
  const view = page.getByRole("application", { name: /^The core in 3D/ });
  await view.focus();
  expect(await hasThree()).toBe(true);
  await changes(page, () => page.getByLabel("Go to cycle").fill("900"));
  await view.focus();
  await changes(page, () => page.keyboard.press("ArrowLeft"));
  await changes(page, () => page.keyboard.press("+"));
  await expect(page.getByRole("timer")).toContainText("cycle 900 of");
  await view.click();
  await expect(page.getByRole("group", { name: "Pinned cells" })).toContainText(/^\[\d+,\d+,\d+\]/);
  await changes(page, () => page.getByLabel("Slice").selectOption("along z"));
  await page.getByLabel("Layer").fill("4");
  await expect(page.locator(".caption")).toContainText("z = 4");
});

const duck = ";name Duck\n;assert 1\njmp 0\nnop 0\nnop 0\nnop 0\nnop 0\n";
const wounder = ";name Wounder\n;assert 1\nmov #1, 41\nmov 4, 41\nmov web, 41\nmov 0, 41\nweb jmp 0\n";

for (const drawing of ["WebGL", "a flat canvas"]) {
  test(`avatars show wounds and capture, with ${drawing}`, { tag: "@interface" }, async ({ page }) => {
    const hasThree = watchForThree(page);
    if (drawing !== "WebGL") {
      await page.addInitScript(() => {
        const { getContext } = HTMLCanvasElement.prototype;
        HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
          return kind.startsWith("webgl") ? null : getContext.call(this, kind, ...rest);
        };
      });
    }
    // At this distance in 80 cells, the second warrior can only be at 40.
    await openBattle(page, { lineup: [wounder, duck], preset: "nano", changes: { minDistance: 40 } });
    await press(page, "Avatars");
    await expect(page.locator(".nameplate").last()).toHaveText("2Duck1 process");
    await changes(page, () => press(page, "Go to the end"));
    for (const wound of ["smashed", "webbed", "chipped", "converted"]) await expect(page.locator(".nameplate").last()).toContainText(`1 ${wound}`);
    await changes(page, () => page.getByLabel("Stand on the core").check());
    expect(await hasThree()).toBe(drawing === "WebGL");

    await openBattle(page, { lineup: ["@imp", duck], preset: "nano" });
    await press(page, "Avatars");
    await press(page, "Go to the end");
    await expect(page.locator(".nameplate").last()).toContainText("captured by Imp");
  });
}

test.describe("on a phone", { tag: "@interface" }, () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test("the panes are tabs, symbols can be typed, and no page is too wide", async ({ page }) => {
    await openBattle(page, { lineup: ["@nano-clear", "@nano-paper"], preset: "nano" });
    const panes = ["Arena", "Code", "Details"];
    for (const open of ["Details", "Code"]) {
      await press(page, open);
      for (const name of panes) await expect(page.getByRole("region", { name, exact: true })).toBeVisible({ visible: name === open });
    }
    await page.locator(".cm-content").fill(";assert 1\njmp ");
    await page.keyboard.press("ControlOrMeta+End");
    await page.setViewportSize({ width: 390, height: 480 }); // as when the keyboard opens
    const symbols = page.getByRole("toolbar", { name: "Redcode symbols" });
    await symbols.getByRole("button", { name: "#" }).tap();
    await page.keyboard.type("0");
    await expect(page.locator(".cm-content")).toContainText("jmp #0");
    await expect.poll(async () => Math.round((await symbols.boundingBox()).y + (await symbols.boundingBox()).height)).toBe(480);

    for (const name of ["Learn", "Tournament", "Ladder", "Species", "Darwin"]) {
      await press(page, "Menu");
      await page.getByRole("link", { name }).tap();
      await expect(page.getByRole("heading", { level: 1 })).toHaveText(name === "Learn" ? "The core" : name);
      expect(await page.locator("main").evaluate((main) => main.scrollWidth)).toBe(390);
    }
  });
});

test("the theme follows the system until it is switched", { tag: "@interface" }, async ({ page }) => {
  const isDark = () => page.evaluate(() => Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)[0]) < 128);
  await page.emulateMedia({ colorScheme: "dark" });
  await page.goto("./#/learn/history");
  expect(await isDark()).toBe(true);
  await press(page, "Switch between light and dark");
  await page.reload();
  expect(await isDark()).toBe(false);
});
