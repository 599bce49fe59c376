// The real binary on loopback, and a real headless browser. FLEETGEN and CHROMIUM name them. If
// FIREFOX names a browser, the tests use that one instead.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { after, afterEach } from "node:test";
import { chromium, firefox } from "playwright-core";

const FLEETGEN = process.env.FLEETGEN ?? "fleetgen";
const { CHROMIUM, FIREFOX } = process.env;

/** The options of a test that needs what Firefox's driver lacks: touch, double clicks or cancelling. */
export const CHROMIUM_ONLY = { skip: Boolean(FIREFOX) };

export const cliWithInput = (input, ...words) =>
  execFileSync(FLEETGEN, words, { input, encoding: "utf8", stdio: "pipe" });
export const cli = (...words) => cliWithInput("", ...words);

/** Starts a server. It gives the address, and ways to end the server and to start it there again. */
export async function startOwnServer(port = "0") {
  const server = spawn(FLEETGEN, ["serve", "--port", port], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const ended = once(server, "exit");
  const stop = () => {
    server.kill("SIGKILL");
    return ended;
  };
  after(stop);
  const address = String(await once(server.stdout, "data")).trim();
  return { address, stop, restart: () => startOwnServer(new URL(address).port) };
}

export const startServer = async () => (await startOwnServer()).address;

/** How long a test waits for something that must happen. It is generous, for busy machines. */
const PATIENCE_MILLISECONDS = 120_000;

function launch() {
  if (FIREFOX) {
    const firefoxUserPrefs = {
      // The driver does not see a page that Back restores from memory.
      "browser.sessionhistory.max_total_viewers": 0,
      "dom.events.testing.asyncClipboard": true,
      "network.captive-portal-service.enabled": false,
      "network.connectivity-service.enabled": false,
    };
    // This channel drives an ordinary Firefox, by WebDriver BiDi. Playwright 1.66 sends a command
    // that Firefox ESR 153 does not know, so package.json asks for an earlier one.
    return firefox.launch({ channel: "moz-firefox", executablePath: FIREFOX, firefoxUserPrefs });
  }
  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
  ];
  return chromium.launch({ executablePath: CHROMIUM, args });
}

/**
 * A function that opens a page in a fresh profile. Its options are the profile's, and `prepare`,
 * which gets the page before it loads. The tests fail on any error in a page.
 */
export async function startBrowser(address) {
  const browser = await launch();
  const faults = [];
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    assert.deepEqual(faults.splice(0), []);
  });
  after(() => browser.close());
  return async (path, { prepare, ...options } = {}) => {
    const url = new URL(path, address);
    const permissions = FIREFOX ? [] : ["clipboard-read", "clipboard-write"];
    const context = await browser.newContext({ permissions, ...options });
    context.setDefaultTimeout(PATIENCE_MILLISECONDS);
    context.on("weberror", (fault) => faults.push(fault.error().message));
    context.on(
      "console",
      (message) => message.text().includes("Content Security") && faults.push(message.text()),
    );
    context.on(
      "request",
      (request) => request.url().startsWith(url.origin) || faults.push(request.url()),
    );
    const page = await context.newPage();
    await prepare?.(page);
    await page.goto(url.href);
    return page;
  };
}

/** Opens a page's address in another tab of the same profile. */
export async function secondTab(page) {
  const tab = await page.context().newPage();
  await tab.goto(page.url());
  return tab;
}

/** Holds back a page's requests to a route. `reached` waits for the first, and `release` lets all go. */
export async function holdBack(page, route) {
  const gate = {};
  const released = new Promise((resolve) => (gate.release = resolve));
  let arrive;
  gate.reached = new Promise((resolve) => (arrive = resolve));
  await page.route(`**/api/${route}`, async (held) => {
    arrive(held.request());
    await released;
    await held.continue();
  });
  return gate;
}

/** Makes the server unreachable for a page, and gives the function that brings it back. */
export async function cutOff(page) {
  await page.route("**/api/**", (route) => route.abort());
  return () => page.unroute("**/api/**");
}

/** Stops a page's timers before it loads, so that only `page.clock.runFor` moves them. */
export async function stopClock(page) {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
}

export async function enter(page, field, text) {
  await page.fill(field, text);
  await page.press(field, "Enter");
}

/** Whether the whole of an element is in the window. */
export async function isOnScreen(page, selector) {
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  const screen = page.viewportSize();
  return x >= 0 && y >= -1 && x + width <= screen.width && y + height <= screen.height + 1;
}

/** Whether an element has the keyboard's focus. */
export const hasFocus = (locator) => locator.evaluate((one) => one === document.activeElement);

export const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true };

export const idle = (page) => page.locator('#board[aria-busy="false"]').waitFor();
export const cell = (page, x, y) => page.locator(`[data-x="${x}"][data-y="${y}"]`);
export const shows = (page, selector, hasText) =>
  page.locator(selector, { hasText }).first().waitFor();
export const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());
