import { copyFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "@playwright/test";
import { SITE } from "./site";
import { User } from "./user";

const FILE = process.env.PENTACHESS_HTML ?? join(SITE, "pentachess.html");

test("pentachess.html plays from disk, alone and offline, and keeps its games", async ({ page, context }, info) => {
  mkdirSync(info.outputPath("my games"), { recursive: true });
  const copy = info.outputPath("my games", "pentachess.html");
  copyFileSync(FILE, copy);
  const url = pathToFileURL(copy).href;
  const faults: string[] = [];
  context.on("weberror", (error) => faults.push(error.error().message));
  context.on(
    "request",
    (request) => /^(blob|data):/.test(request.url()) || request.url().startsWith(url) || faults.push(request.url()),
  );
  await context.setOffline(true);

  const user = new User(page, url, false);
  await user.open();
  await user.type("b3");
  await expect(user.mainLine).toHaveCount(2);
  const moves = await user.mainLine.allTextContents();
  await page.reload();
  await expect(user.mainLine).toHaveText(moves);
  await user.open("#analyse?fen=5/1b3/5/3R1/K1k2 w");
  await expect(user.status).toContainText("#31White to move · exact");
  for (const variant of ["losalamos", "chess"]) {
    await user.open(`#analyse?variant=${variant}`);
    await expect(user.status).toContainText("depth");
  }
  await expect(user.alert).toHaveCount(0);
  await page.close();

  const later = await user.newTab();
  await expect(later.mainLine).toHaveText(moves);
  expect(faults).toEqual([]);
});
