import assert from "node:assert/strict";
import { after, test } from "node:test";
import type { BrowserContextOptions } from "playwright-core";
import { ADDRESS, browser, User } from "./user.ts";

after(() => browser.close());

/** A test that also fails if the page meets an error or asks for anything but itself. */
export function inBrowser(
  name: string,
  body: (user: User) => Promise<void>,
  device: BrowserContextOptions = {},
): void {
  test(name, async () => {
    const permissions = ["clipboard-read", "clipboard-write"];
    const page = await browser.newPage({
      viewport: { width: 1280, height: 900 },
      permissions,
      ...device,
    });
    page.setDefaultTimeout(120_000);
    const faults: unknown[] = [];
    page.on("pageerror", (error) => faults.push(error));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on(
      "request",
      (asked) =>
        asked.url().startsWith(ADDRESS) ||
        /^(blob|data):/.test(asked.url()) ||
        faults.push(asked.url()),
    );
    try {
      await page.goto(ADDRESS);
      await page.waitForSelector("body[data-stage=done]");
      await body(new User(page));
      assert.deepEqual(faults, []);
    } finally {
      await page.close();
    }
  });
}
