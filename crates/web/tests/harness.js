// The real binary on loopback, and real headless Chromium. FLEETGEN and CHROMIUM name them.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { after } from "node:test";
import { chromium } from "playwright-core";

const FLEETGEN = process.env.FLEETGEN ?? "fleetgen";

export const cli = (...words) => execFileSync(FLEETGEN, words, { encoding: "utf8", stdio: "pipe" });

export async function startServer() {
  const server = spawn(FLEETGEN, ["serve", "--port", "0"], { stdio: ["ignore", "pipe", "ignore"] });
  after(() => server.kill());
  return String(await once(server.stdout, "data")).trim();
}

/** A function that opens a page in a fresh profile. The test fails on any error in a page. */
export async function startBrowser(address) {
  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
  ];
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args });
  const faults = [];
  after(async () => {
    await browser.close();
    assert.deepEqual(faults, []);
  });
  return async (path, options = {}) => {
    const permissions = ["clipboard-read", "clipboard-write"];
    const page = await (await browser.newContext({ permissions, ...options })).newPage();
    page.on("pageerror", (error) => faults.push(error.message));
    page.on(
      "console",
      (message) => message.text().includes("Content Security") && faults.push(message.text()),
    );
    page.on(
      "request",
      (request) => request.url().startsWith(address) || faults.push(request.url()),
    );
    await page.goto(address + path);
    return page;
  };
}

export const cell = (page, x, y) => page.locator(`[data-x="${x}"][data-y="${y}"]`);
export const shows = (page, selector, hasText) =>
  page.locator(selector, { hasText }).first().waitFor();
export const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());
