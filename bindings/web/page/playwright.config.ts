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
    serviceWorkers: "block",
    reducedMotion: "reduce",
    launchOptions,
  },
  // A test runs at both sizes, unless its title names one.
  projects: [
    { name: "desktop", grepInvert: /@phone/, use: { viewport: { width: 1280, height: 800 } } },
    {
      name: "phone",
      grepInvert: /@desktop/,
      use: { viewport: { width: 375, height: 667 }, isMobile: true, hasTouch: true },
    },
  ],
});
