// Drawing with each kind of device, and what the board then shows.

import assert from "node:assert/strict";
import { inBrowser } from "./browser.ts";
import { native } from "./engines.ts";
import type { User } from "./user.ts";

/** On the page, and from the command line that it copies. */
async function expectEverywhere(user: User, count: string): Promise<void> {
  await user.expectCount(count);
  assert.equal(native(await user.copyCommand()).stdout, `${count}\n`);
}

inBrowser("streets: 4 by 5 blocks, a closed street and a bakery", async (user) => {
  assert.deepEqual(
    [await user.page.inputValue("#rows"), await user.page.inputValue("#cols")],
    ["4", "5"],
  );
  await expectEverywhere(user, "126");
  await user.draw("fence", 1, 1.5);
  await expectEverywhere(user, "56");
  await user.draw("checkpoint", 3, 3);
  await expectEverywhere(user, "30");
  await user.draw("erase", 1, 1.5);
  await user.expectCount("60");
  await user.resize(2, 3);
  await expectEverywhere(user, "6");
});

inBrowser("a drag draws a whole wall, which one undo removes", async (user) => {
  const { page } = user;
  await user.example("An empty board");
  await page.mouse.move(...(await user.spot(3, 1)));
  await page.mouse.down();
  await page.mouse.move(...(await user.spot(3, 7)));
  await page.mouse.up();
  await expectEverywhere(user, "8");
  await user.draw("wall", 3, 8);
  await user.expectCount("0");
  assert.match(`${await user.read("#notes")}`, /no route/i);
  await page.click("#undo");
  await page.keyboard.press("Control+z");
  await user.expectCount("792");
  await page.click("#redo");
  await user.expectCount("8");
});

inBrowser(
  "a size that is being typed outlasts other changes, and a bad one is put right",
  async (user) => {
    await user.page.fill("#cols", "-3");
    await user.page.selectOption("#table", "from");
    await user.expectCount("126");
    assert.equal(await user.page.inputValue("#cols"), "-3");
    await user.page.press("#cols", "Enter");
    await user.expectCount("1");
    assert.equal(await user.page.inputValue("#cols"), "0");
  },
);

inBrowser("starts and goals move, or multiply", async (user) => {
  await user.draw("to", 3, 3);
  await user.draw("to", 2, 3);
  await user.expectCount("3");
  await user.choose("tool", "from");
  await user.page.check("#several");
  await user.draw("from", 1, 2);
  await expectEverywhere(user, "5");
});

inBrowser("the keyboard draws walls, numbers, fences and goals", async (user) => {
  const press = async (keys: string) => {
    await user.page.focus("#board");
    for (const key of keys.split(" ")) await user.page.keyboard.press(key);
  };
  await user.example("An empty board");
  await user.resize(3, 3);
  await press("ArrowDown ArrowRight w");
  await user.expectCount("2");
  await press("Delete Shift+ArrowRight");
  await user.expectCount("4");
  await press("1 2 ArrowUp 1");
  await expectEverywhere(user, "4");
  await user.type("most", "sum(value)");
  await expectEverywhere(user, "1");
  assert.match(`${await user.read("#facts")}`, /best 13/);
  await press("ArrowRight g");
  assert.equal(await user.read("#readout"), "Row 1, column 3 · goal · number 0 · routes: 1");
});

inBrowser(
  "a phone has no sideways scroll, and a finger draws",
  async (user) => {
    const { page } = user;
    await page.touchscreen.tap(...(await user.spot(2, 2)));
    await user.expectCount("56");
    const touch = await page.context().newCDPSession(page);
    for (const [type, row] of [
      ["touchStart", 2],
      ["touchMove", 3],
      ["touchMove", 5],
      ["touchEnd", 5],
    ] as const) {
      const [x, y] = await user.spot(row, 4);
      await touch.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: type === "touchEnd" ? [] : [{ x, y }],
      });
    }
    await user.expectCount("5");
    const count = await page.locator("#count").boundingBox();
    assert(count && count.y + count.height <= 844, "the count is in sight");
    for (const tab of ["table", "heatmap", "route", "steps"]) {
      await user.choose("tab", tab);
      await user.read("#count");
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
    }
  },
  { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true, colorScheme: "dark" },
);

inBrowser("the board shows tables, the heat map and routes", async (user) => {
  const { page } = user;
  assert.match(await user.hover(3, 4), /routes: 10$/);
  await page.selectOption("#table", "from");
  assert.match(await user.hover(3, 4), /routes: 6$/);
  await user.choose("tab", "heatmap");
  assert.match(await user.hover(2, 1), /visits per route: 0.4444/);

  await user.choose("tab", "route");
  const picture = async () => {
    await user.read("#count");
    return page.$eval("canvas", (canvas) => canvas.toDataURL());
  };
  const pictures = [await picture()];
  for (const choice of ["central", "list"]) {
    await page.selectOption("#route", choice);
    pictures.push(await picture());
  }
  await page.fill("#route-number", "126");
  pictures.push(await picture());
  assert.equal(new Set(pictures).size, 4);
  await page.click("#later");
  assert.equal(await user.read("#view-note"), "There is no route number 127.");

  await page.selectOption("#choose-Split-by", "turns");
  await user.read("#count");
  assert.deepEqual(await page.locator("#bars span").allTextContents(), [
    "2",
    "7",
    "24",
    "30",
    "36",
    "18",
    "8",
    "1",
  ]);
});

inBrowser("the fill holds the answer back until its last step", async (user) => {
  const { page } = user;
  await user.choose("tab", "steps");
  await page.check("#hold");
  await page.click("#next");
  assert.doesNotMatch(await page.innerText("main"), /126/);
  await page.keyboard.press("End");
  assert.equal(await user.read(".equation"), "ways[5,6] = 56 + 70 = 126");
  assert((await page.isVisible("#count")) && (await page.isVisible("#answer")));
});
