import { defineConfig } from "@playwright/test";
import { launchOptions } from "./site.js";

export default defineConfig({
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  reporter: "list",
  // Only a guard against a hang: no test depends on speed.
  timeout: 240_000,
  expect: { timeout: 120_000 },
  use: { launchOptions },
});
