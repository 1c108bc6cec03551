// Reports what the page costs. Run it with "npm run bench" on an idle machine.

import { expect, openBattle, press, test } from "./fixtures";

test("bytes before the first battle", async ({ page }) => {
  await page.goto("./");
  await expect(page.getByRole("button", { name: "Run" })).toBeEnabled();
  const sizes = await page.evaluate(() => performance.getEntries().map((entry: PerformanceResourceTiming) => entry.transferSize ?? 0));
  console.log(`${Math.round(sizes.reduce((sum, size) => sum + size) / 1000)} kB transferred, headers included`);
});

// It throws no DAT, so both queues stay nearly full.
const paper = "spl 1\nspl 1\nspl 1\nspl @0, 2365\nmov }-1, >-1\nspl @0, 1871\nmov }-1, >-1\nspl #0, }99\nmov -1, >3011\nmov {-4, <1\njmp @0, 4219";

for (const deviceScaleFactor of [1, 2]) {
  test.describe(`at ${deviceScaleFactor} pixels a point`, () => {
    test.use({ deviceScaleFactor });

    test("script time for 1,000 cycles of two full papers", async ({ page, context }) => {
      await openBattle(page, { lineup: [paper, paper] });
      await page.getByLabel("Go to cycle").fill("30000");
      await expect(page.getByRole("group", { name: "Running now" })).toContainText(/((7,9\d\d|8,000) processes.*){2}/, { timeout: 5000 });
      await page.getByLabel("Speed").fill("10");
      await expect(page.locator(".rate")).toHaveText("60,000/s");
      // A steady clock makes each frame exactly 1,000 cycles, however long it takes.
      await page.evaluate(() => {
        const [request, times] = [requestAnimationFrame, new Map<number, number>()];
        window.requestAnimationFrame = (callback) => request((time) => callback(times.get(time) ?? times.set(time, times.size * 16.667).get(time)));
      });
      const session = await context.newCDPSession(page);
      await session.send("Performance.enable");
      const seconds = async () => Object.fromEntries((await session.send("Performance.getMetrics")).metrics.map(({ name, value }) => [name, value]));
      await session.send("Profiler.enable");
      await session.send("Profiler.start");
      const before = await seconds();
      await press(page, "Run");
      await page.locator(".outcome:not(:empty)").waitFor();
      const [after, { profile }] = [await seconds(), await session.send("Profiler.stop")];
      const outside = new Set(profile.nodes.filter(({ callFrame }) => ["(idle)", "(program)"].includes(callFrame.functionName)).map(({ id }) => id));
      const scriptMs = profile.samples.reduce((sum, id, i) => sum + (outside.has(id) ? 0 : profile.timeDeltas[i]), 0) / 1000;
      const frames = 50;
      console.log(`${(scriptMs / frames).toFixed(1)} ms of script a frame, and ${((1000 * (after.TaskDuration - before.TaskDuration)) / frames).toFixed(1)} ms with layout and painting`);
    });
  });
}
