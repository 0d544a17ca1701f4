// The player's files. The game reads them from memory, and each change goes on to IndexedDB and to
// the other tabs.

import { warn } from "./messages.js";

const STORE = "files";
/** How long a new tab waits to hear what the others have locked. */
const LISTENING_MILLISECONDS = 150;

const tab = Math.random().toString(36).slice(2, 8);
const others = new BroadcastChannel("starboard");
/** By path: its `bytes`, when it was `written`, and the `stamp` of that writing. */
const files = new Map();
const ownLocks = new Set();
/** By tab. */
const otherLocks = new Map();
let database;
let writings = 0;
let unfinished = 0;

const done = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

function complain(error) {
  const cause = error?.name === "QuotaExceededError" ? "storage is full" : "storage cannot be used";
  warn(
    `This browser’s ${cause}, so new saves last only until this tab closes. ` +
      "Under “Load a battle” you can download them, or delete old ones.",
  );
}

function tellLocks(isNew = false) {
  others.postMessage({ tab, locks: [...ownLocks], isNew });
}

others.onmessage = ({ data }) => {
  if (data.locks) {
    otherLocks.set(data.tab, data.locks);
    if (data.isNew) tellLocks();
  } else if (!ownLocks.has(data.path)) {
    if (data.file) files.set(data.path, data.file);
    else files.delete(data.path);
  }
};

export async function load() {
  tellLocks(true);
  const heard = new Promise((resolve) => setTimeout(resolve, LISTENING_MILLISECONDS));
  try {
    const opening = indexedDB.open("starboard", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: "path" });
    database = await done(opening);
    for (const file of await done(database.transaction(STORE).objectStore(STORE).getAll())) {
      if (!files.has(file.path)) files.set(file.path, file);
    }
  } catch (error) {
    complain(error);
  }
  await heard;
}

/** Changes it in memory alone, or with no `file` removes it. */
function change(path, file) {
  if (file) files.set(path, file);
  else files.delete(path);
  others.postMessage({ path, file });
}

function store(work) {
  try {
    const transaction = database.transaction(STORE, "readwrite");
    unfinished += 1;
    transaction.oncomplete = transaction.onabort = () => {
      unfinished -= 1;
      if (transaction.error) complain(transaction.error);
    };
    work(transaction.objectStore(STORE));
  } catch (error) {
    complain(error);
  }
}

export const read = (path) => files.get(path)?.bytes;
export const written = (path) => files.get(path)?.written;
export const paths = () => [...files.keys()];

/** For a file that the game may read, and that is not kept. */
export function lend(path, bytes) {
  files.set(path, { path, bytes, written: Date.now() });
}

export function write(path, bytes) {
  const known = files.get(path)?.stamp;
  const file = { path, bytes, written: Date.now(), tab, stamp: `${tab} ${(writings += 1)}` };
  change(path, file);
  store((records) => {
    records.get(path).onsuccess = ({ target: { result: stored } }) => {
      // A sleeping tab cannot tell of its locks, so two may write one file. Both are then kept.
      if (stored && stored.tab !== tab && stored.stamp !== known) {
        const copy = { ...stored, path: path.replace(/(\.\w+)?$/, ` (tab ${stored.tab})$1`) };
        change(copy.path, copy);
        records.put(copy);
      }
    };
    records.put(file);
  });
}

export function remove(path) {
  change(path);
  store((records) => records.delete(path));
}

export function lock(path) {
  if (ownLocks.has(path) || [...otherLocks.values()].flat().includes(path)) return false;
  ownLocks.add(path);
  tellLocks();
  return true;
}

export function unlock(path) {
  ownLocks.delete(path);
  tellLocks();
}

addEventListener("beforeunload", (event) => unfinished && event.preventDefault());
addEventListener("pagehide", () => others.postMessage({ tab, locks: [] }));
// A page that the browser has kept has missed what the other tabs did.
addEventListener("pageshow", (event) => event.persisted && location.reload());
