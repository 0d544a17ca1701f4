// Chromium, a server, and the game in a page, worked by what its screen says.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const PROGRAM = process.env.STARBOARD ?? "starboard";
const WEB = process.env.STARBOARD_WEB ?? fileURLToPath(new URL("../../dist/web", import.meta.url));
/** Only a test that has gone wrong waits this long. */
const AT_MOST_MILLISECONDS = 180_000;

export const folder = mkdtempSync(join(tmpdir(), "starboard-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

export const run = (...words) => JSON.parse(execFileSync(PROGRAM, [...words, "--json"], { cwd: folder }));

/** Returns the process, and a promise of the first line that it prints. */
export function begin(...words) {
  const child = spawn(PROGRAM, [...words, "--json"], { cwd: folder, stdio: ["ignore", "pipe", "inherit"] });
  const said = once(createInterface(child.stdout), "line").then(([line]) => JSON.parse(line));
  return { child, said };
}

export const serve = () => begin("serve", "--port", "0", "--data", "tables", "--web", WEB);

export function launch() {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"]).toString().trim(),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--js-flags=--expose-gc"],
  });
}

export class Game {
  /** The same address, with the game listing its text. */
  static listing(address) {
    const url = new URL(address);
    url.searchParams.set("screen-text", "");
    return url.href;
  }

  static async open(context, address, byTouch = false) {
    const game = Object.assign(new Game(), { page: await context.newPage(), byTouch });
    await game.page.goto(Game.listing(address));
    await game.page.locator("#cover").waitFor({ state: "hidden", timeout: AT_MOST_MILLISECONDS });
    return game;
  }

  /** The frame's number, and each text with its middle. */
  async screen() {
    return JSON.parse(await this.page.evaluate(() => window.screenText ?? "[0, []]"));
  }

  /** The shortest text that has any of those words. */
  async find(...wanted) {
    const [, texts] = await this.screen();
    const found = texts.filter(([text]) => wanted.some((words) => text.includes(words)));
    return found.reverse().sort(([one], [other]) => one.length - other.length)[0];
  }

  async until(...wanted) {
    for (const end = Date.now() + AT_MOST_MILLISECONDS; Date.now() < end; await sleep(50)) {
      const found = await this.find(...wanted);
      if (found) return found;
    }
    throw new Error(`no ${wanted} in ${JSON.stringify(await this.screen())}`);
  }

  async frames(count) {
    const [first] = await this.screen();
    while ((await this.screen())[0] < first + count) {
      await this.page.evaluate(() => window.starboard.game.wake());
      await sleep(20);
    }
  }

  async clickAt(x, y) {
    if (this.byTouch) {
      await this.page.touchscreen.tap(x, y);
    } else {
      await this.page.mouse.click(x, y);
    }
    await this.frames(3);
  }

  async click(...each) {
    for (const words of each) {
      await this.until(words);
      // A panel that has just opened may yet move.
      await this.frames(2);
      const [, x, y] = await this.until(words);
      await this.clickAt(x, y);
    }
  }

  /** Follows the admiral's hints until the screen has those words. */
  async playUntil(goal) {
    for (const end = Date.now() + 10 * AT_MOST_MILLISECONDS; !(await this.find(goal)); await this.frames(1)) {
      if (Date.now() > end) throw new Error(`no ${goal} in ${JSON.stringify(await this.screen())}`);
      const button = (await this.find("Do it (F3)", "Skip ahead")) ?? (await this.find("Hint"));
      if (button && !(await this.find("is thinking"))) await this.clickAt(button[1], button[2]);
    }
  }
}
