// How soon the web build shows its title screen, and what it costs while it waits for a player.
// `STARBOARD` names the program that serves it.

import { setTimeout as sleep } from "node:timers/promises";

import { Game, launch, serve } from "../tests/browser/harness.js";

const SETTLING_SECONDS = 40;
const WATCHED_SECONDS = 20;
const server = serve();
const { url } = await server.said;

for (let run = 0; run < 3; run += 1) {
  const browser = await launch();
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 } });
  const began = performance.now();
  const game = await Game.open(context, url);
  await game.until("New battle");
  console.log(`The title screen, in a new profile: ${((performance.now() - began) / 1000).toFixed(1)} s`);
  if (run === 2) {
    const session = await browser.newBrowserCDPSession();
    const used = async () =>
      (await session.send("SystemInfo.getProcessInfo")).processInfo.reduce((sum, one) => sum + one.cpuTime, 0);
    for (const page of [`${url}/?play=battle-cry/first-contact`, "about:blank"]) {
      await game.page.goto(page);
      await sleep(1000 * SETTLING_SECONDS);
      const before = await used();
      await sleep(1000 * WATCHED_SECONDS);
      const share = (100 * ((await used()) - before)) / WATCHED_SECONDS;
      console.log(`The whole browser at rest, on ${page}: ${share.toFixed(1)}% of a core`);
    }
  }
  await browser.close();
}
server.child.kill();
