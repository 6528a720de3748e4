import { defineConfig } from "@playwright/test";
import { launchOptions } from "../tests/site.js";

export default defineConfig({
  testDir: "tests",
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  reporter: "list",
  // Only guards against a hang: no test depends on speed.
  timeout: 180_000,
  expect: { timeout: 60_000 },
  use: {
    actionTimeout: 60_000,
    serviceWorkers: "block",
    reducedMotion: "reduce",
    launchOptions,
  },
  // A test runs on a desktop, unless its title names other sizes.
  projects: [
    { name: "desktop", grepInvert: /@phone/, use: { viewport: { width: 1280, height: 800 } } },
    {
      name: "phone",
      grep: /@phone|@both/,
      use: { viewport: { width: 360, height: 560 }, isMobile: true, hasTouch: true },
    },
  ],
});
