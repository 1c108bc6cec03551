import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "tests",
  globalSetup: "./tests/servers.ts",
  outputDir: "node_modules/.cache/playwright",
  timeout: 120000,
  expect: { timeout: 30000 },
  workers: 2,
  reporter: "list",
  forbidOnly: true,
  use: {
    viewport: { width: 1440, height: 900 },
    actionTimeout: 30000,
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? execSync("command -v chromium", { encoding: "utf8" }).trim(),
      // Compositing through the emulated GPU would take a third of the tests' time.
      args: ["--disable-quic", "--disable-gpu-compositing", "--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
    },
  },
  projects: [
    { name: "served", testMatch: "*.spec.ts" },
    // The two sites differ only in their engine, so tests of the interface alone run once.
    { name: "static", testMatch: "*.spec.ts", testIgnore: "setups.spec.ts", grepInvert: /@interface/ },
    { name: "bench", testMatch: "*.bench.ts" },
  ],
});
