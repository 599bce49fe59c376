// How the pages look: on small screens, with large text, in both colour schemes, and on paper.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, cell, cli, idle, isOnScreen, shows, startBrowser, startServer } from "./harness.js";

const open = await startBrowser(await startServer());

/** The colours of each element that a selector finds, as red, green and blue from 0 to 255. */
function colours(page, selector) {
  return page.locator(selector).evaluateAll((elements) => {
    const canvas = new OffscreenCanvas(1, 1).getContext("2d");
    const channels = (colour) => {
      canvas.fillStyle = colour;
      canvas.fillRect(0, 0, 1, 1);
      return [...canvas.getImageData(0, 0, 1, 1).data.slice(0, 3)];
    };
    return elements.map(getComputedStyle).map((style) => ({
      ink: channels(style.color),
      background: channels(style.backgroundColor),
      outline: channels(style.outlineColor),
      shadow: channels(style.boxShadow.match(/^rgb\(.*?\)/)[0]),
    }));
  });
}

/** Relative luminance, by the formula of WCAG 2. */
function luminance(channels) {
  const linear = (share) => (share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4);
  const [red, green, blue] = channels.map((channel) => linear(channel / 255));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

function contrast(first, second) {
  const ratio = (luminance(first) + 0.05) / (luminance(second) + 0.05);
  return Math.max(ratio, 1 / ratio);
}

test("no page is wider than a phone", async () => {
  for (const path of ["", "odds", "puzzle"]) {
    const page = await open(path, { viewport: { width: 360, height: 700 } });
    await cell(page, 9, 9).waitFor();
    const overflows = (elements) =>
      elements.some((element) => element.scrollWidth > element.clientWidth);
    assert.equal(await page.locator("html, .scroll").evaluateAll(overflows), false, path);
  }
});

test("the counts of the largest puzzle show on a phone", async () => {
  const page = await open("puzzle", { viewport: { width: 320, height: 700 } });
  await cell(page, 9, 9).waitFor();
  await page.selectOption("#size", "15");
  await page.locator("#new button").click();
  await cell(page, 14, 14).waitFor();
  const { x, width } = await cell(page, 15, 0).boundingBox();
  const frame = await page.locator(".scroll").boundingBox();
  assert.ok(x + width <= frame.x + frame.width);
});

test("only a board that is wider than its frame says that it scrolls", async () => {
  const page = await open("?size=10", { viewport: { width: 320, height: 700 } });
  const noteHeight = () =>
    page
      .locator("#board")
      .evaluate((board) => parseFloat(getComputedStyle(board, "::before").height));
  await cell(page, 9, 9).waitFor();
  assert.equal(await noteHeight(), 0);
  await page.fill("#size", "20");
  await cell(page, 19, 19).waitFor();
  assert.ok((await noteHeight()) > 10);
});

test("the heatmap can be read, and shows the focus, in light and in dark", async () => {
  for (const colorScheme of ["light", "dark"]) {
    const page = await open("odds", { colorScheme });
    await page.fill("#log", "A1 hit\nB1 sunk\nE5 miss\nH8 hit");
    await page.getByRole("button", { name: "Show the odds" }).click();
    await cell(page, 0, 0).press("ArrowDown");
    await idle(page);
    const [ring] = await colours(page, ".cell:focus-visible");
    // The cells that are open are given every shade of the scale in turn.
    await page
      .locator(".cell:not([data-shot])")
      .evaluateAll((cells) =>
        cells.forEach((one, place) => one.style.setProperty("--heat", place / (cells.length - 1))),
      );
    const cells = await colours(page, ".cell");
    assert.ok(new Set(cells.map(({ background }) => `${background}`)).size > 90);
    for (const { ink, background } of cells) {
      assert.ok(contrast(ink, background) >= 4.5, `${ink} on ${background}`);
      const bands = [ring.outline, ring.shadow].map((band) => contrast(band, background));
      assert.ok(Math.max(...bands) >= 3, `the ring on ${background}`);
      assert.ok(colorScheme === "light" || luminance(background) < 0.2, `${background} is bright`);
    }
  }
});

test("large text on a phone cuts nothing off", async () => {
  const prepare = async (page) => {
    const session = await page.context().newCDPSession(page);
    await session.send("Page.setFontSizes", { fontSizes: { standard: 32 } });
  };
  for (const path of ["", "odds", "puzzle"]) {
    const page = await open(path, { viewport: { width: 320, height: 640 }, prepare });
    await cell(page, 9, 9).waitFor();
    const size = await page.locator("nav").evaluate((nav) => getComputedStyle(nav).fontSize);
    assert.equal(size, "32px");
    const cutOff = await page
      .locator("header *, .card, .card > *, button:visible, label:visible, select:visible")
      .evaluateAll((all) =>
        all
          .filter((one) => one.getBoundingClientRect().right > innerWidth)
          .map((one) => one.outerHTML),
      );
    assert.deepEqual(cutOff, [], path);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320, path);
  }
});

test("a 15x15 board shows whole with its hint and its success, on a laptop and a phone", async () => {
  const generate = ["puzzle", "generate", "--size", "15", "--difficulty", "easy", "--seed", "1"];
  const { solution } = JSON.parse(cli(...generate, "--json"));
  const code = cli(...generate, "--format", "url")
    .trim()
    .split("?")[1];
  for (const options of [{ viewport: { width: 1366, height: 650 } }, PHONE]) {
    const page = await open(`puzzle#${code}`, options);
    await idle(page);
    await page.keyboard.press("h");
    await shows(page, "#advice", "Mark these cells");
    assert.ok(await isOnScreen(page, "#advice"));
    assert.ok(await isOnScreen(page, "#board"));
    await page.locator(".cell:not(.given)").evaluateAll((cells, rows) => {
      cells
        .filter(({ dataset }) => rows[dataset.y][dataset.x] === "#")
        .forEach((one) => one.click());
    }, solution);
    await shows(page, "#success", "Solved");
    assert.ok(await isOnScreen(page, "#success"));
    assert.ok(await isOnScreen(page, "#board"));
  }
});

test("the printed puzzle has a key to its shapes, and no focus ring or controls", async () => {
  const page = await open("puzzle#battleship/6/6/213031112312q6l2s6i//c");
  await idle(page);
  const rings = () =>
    page.locator(":focus-visible").evaluate((focused) => {
      const { outlineStyle, boxShadow } = getComputedStyle(focused);
      return [outlineStyle, boxShadow].filter((ring) => ring !== "none").length;
    });
  for (const x of [1, 5]) {
    await page.emulateMedia({ media: "screen" });
    await cell(page, x, 0).press("ArrowRight");
    assert.equal(await rings(), 2);
    await page.emulateMedia({ media: "print" });
    assert.equal(await rings(), 0);
  }
  assert.equal(await page.locator("button:visible, textarea:visible").count(), 0);
  assert.equal(await page.locator(".key [data-part]:visible").count(), 7);
});
