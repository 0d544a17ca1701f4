// The web build, in a real browser.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, before, beforeEach, test } from "node:test";

import { Game, begin, folder, launch, run, serve } from "./harness.js";

const DUEL = "?play=battle-cry/corsair-duel&seed=1";
const RESULTS = "CHANCE OF WINNING";
const SMALL = { width: 1100, height: 640 };
let browser, context, server, site;

before(async () => {
  server = serve();
  [browser, site] = await Promise.all([launch(), server.said]);
});
beforeEach(async () => (context = await browser.newContext({ viewport: SMALL })));
afterEach(() => context.close());
after(async () => {
  server.child.kill();
  await browser.close();
});

const open = (query = "") => Game.open(context, `${site.url}/${query}`);
const autosaves = (game) =>
  game.page.evaluate(() => window.starboard.files.paths().filter((path) => path.startsWith("autosaves/")));

async function withNoAnimation(game) {
  await game.click("Settings", "Off", "Done");
}

test("a battle survives a reload and a closed tab, and ends in a save that the desktop verifies", async () => {
  let game = await open();
  await withNoAnimation(game);
  await game.page.close();
  game = await open(DUEL);
  await game.playUntil("Round 2");
  await game.page.close();
  game = await open();
  await game.page.reload();
  await game.click("Continue: ");
  await game.until("Round 2");
  await game.playUntil(RESULTS);
  await game.click("Main menu", "Load a battle");
  const download = game.page.waitForEvent("download");
  await game.click("Download");
  await (await download).saveAs(join(folder, "browser.ron"));
  assert.equal(run("replay", "browser.ron", "--verify").finished, true);
});

test("a seed gives the same battle as on the desktop, in every scenario", async () => {
  const game = await open("?lesson=battle-cry/stances");
  await game.until("All lessons");
  const { scenarios } = run("list");
  assert.ok(scenarios.length > 20);
  for (const { id } of scenarios) {
    run("run", id, "--seed", "7", "--save", "desktop.ron");
    const save = await game.page.evaluate((id) => window.starboard.playOut(id, 7), id);
    assert.ok(save === readFileSync(join(folder, "desktop.ron"), "utf8"), id);
  }
});

test("a desktop's save comes in by the picker, and a bad file by a drop is refused", async () => {
  run("run", "fleet-combat/task-force", "--save", "picked.ron");
  const game = await open();
  await game.page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["("], "broken.ron"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  });
  await game.until("broken.ron");
  // The picker must outlast a collection of garbage.
  await game.page.evaluate(() => {
    HTMLInputElement.prototype.click = function () {
      HTMLElement.prototype.click.call(this);
      queueMicrotask(gc);
    };
  });
  const picker = game.page.waitForEvent("filechooser");
  await game.click("Open a file…");
  await (await picker).setFiles(join(folder, "picked.ron"));
  await game.until(RESULTS);
});

test("a second tab plays a copy of the first one's battle", async () => {
  const first = await open(DUEL);
  await first.playUntil("Round 1");
  const [own] = await autosaves(first);
  const second = await open();
  await second.click("Continue: ");
  await second.playUntil("Round 2");
  const all = await autosaves(first);
  assert.equal(all.length, 2);
  const lengths = await first.page.evaluate((all) => all.map((path) => starboard.files.read(path).length), all);
  assert.ok(lengths[all.indexOf(own)] < lengths[1 - all.indexOf(own)]);
});

test("a seat's link is played to the end by touch alone, against the desktop's program", async () => {
  const table = run("open", site.server, "encounter-one/deep-raid");
  const opponent = begin("join", table.seats[1], "--ai", "cadet");
  await context.close();
  context = await browser.newContext({ viewport: { width: 1024, height: 768 }, hasTouch: true });
  const menu = await Game.open(context, site.url, true);
  await withNoAnimation(menu);
  await menu.page.close();
  const game = await Game.open(context, table.seats[0], true);
  game.page.once("dialog", (dialog) => dialog.accept("Good luck"));
  await game.click("Chat", "Say something", "Send");
  await game.until(": Good luck");
  await game.click("Chat");
  await game.playUntil("Every roll has been checked");
  assert.equal((await opponent.said).verified, true);
});

test("a browser opens a table on a server", async () => {
  const game = await open(DUEL);
  await game.click("Invite", "https://…#…");
  await game.page.keyboard.type(site.server);
  await game.click("Open the table");
  await game.until("Copy the link");
});

test("a design survives a reload", async () => {
  const game = await open();
  await game.click("Shipyard", "New for Battle Cry", "Save", "Back");
  await game.page.reload();
  await game.click("Shipyard");
  await game.until("New Design");
});

test("a link that is pasted leads to its table", async () => {
  const table = run("open", site.server, "battle-cry/corsair-duel");
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const game = await open();
  await game.page.evaluate((link) => navigator.clipboard.writeText(link), table.watch);
  await game.click("Play online", "Paste the link");
  await game.page.keyboard.press("Control+V");
  await game.until(table.watch.slice(0, 20));
  await game.page.keyboard.press("Enter");
  await game.until("Waiting for");
});

test("two fingers zoom the table", async () => {
  await context.close();
  context = await browser.newContext({ viewport: { width: 1024, height: 768 }, hasTouch: true });
  const game = await open(DUEL);
  const gap = async () => (await game.until("◆ Carrion Kite"))[1] - (await game.until("▲ Shadiyah"))[1];
  const [before, session] = [await gap(), await context.newCDPSession(game.page)];
  for (const [type, apart] of [["touchStart", 120], ["touchMove", 100], ["touchMove", 80], ["touchMove", 60]]) {
    const touchPoints = [-1, 1].map((way, id) => ({ x: 480 + way * apart, y: 550, id }));
    await session.send("Input.dispatchTouchEvent", { type, touchPoints });
    await game.frames(3);
  }
  assert.ok((await gap()) < 0.8 * before);
});

test("sound is played once there has been a click", async () => {
  await context.addInitScript(() => {
    AudioBufferSourceNode.prototype.start = function () {
      window.soundSeconds = this.buffer.duration;
    };
  });
  const game = await open("?play=battle-cry/mirror&seats=cadet,cadet");
  await game.until("Round 1");
  assert.equal(await game.page.evaluate(() => window.soundSeconds), undefined);
  await game.click("STARBOARD");
  await game.page.waitForFunction(() => window.soundSeconds > 0, null, { timeout: 180_000 });
});

test("the lab takes a click while it runs", async () => {
  const game = await open();
  await game.click("Battle lab", "100,000", "Run the battles");
  await game.until(" of 100,000");
  await game.click("Cancel");
  await game.until("Run the battles");
  assert.equal(await game.find("100,000 battles"), undefined);
});

test("what a browser cannot do is said plainly", async () => {
  const game = await open(DUEL);
  await game.page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await game.playUntil("Round 1");
  await game.page.getByText("storage is full").waitFor();
  await game.page.evaluate(() =>
    document.querySelector("#table").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext(),
  );
  await game.page.getByText("has taken away Starboard’s graphics").waitFor();

  await game.page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await game.page.reload();
  await game.page.getByText("needs WebGL2").waitFor();

  const wrong = await open("?play=battle-cry/mirrer");
  await wrong.until('did you mean "battle-cry/mirror"');
});
