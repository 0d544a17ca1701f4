// How soon the web build shows its title screen, and what it costs while it waits for a player.
// `STARBOARD` names the program that serves it.

import { setTimeout as sleep } from "node:timers/promises";

import { Game, launch, serve } from "../tests/browser/harness.js";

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
    await game.page.goto(`${url}/?play=battle-cry/first-contact`);
    await sleep(20_000);
    const session = await browser.newBrowserCDPSession();
    const used = async () =>
      (await session.send("SystemInfo.getProcessInfo")).processInfo.reduce((sum, one) => sum + one.cpuTime, 0);
    const before = await used();
    await sleep(1000 * WATCHED_SECONDS);
    console.log(`The whole browser at rest: ${((100 * ((await used()) - before)) / WATCHED_SECONDS).toFixed(1)}% of a core`);
  }
  await browser.close();
}
server.child.kill();
