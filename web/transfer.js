// Files that come in by a picker or a drop, and go out as downloads.

import { lend } from "./files.js";
import { wake } from "./game.js";
import { warn } from "./messages.js";

let opened;
// It is not in the page, so unless it is held it can be collected as garbage before a file is chosen.
let picker;

async function open(file) {
  if (!file) return;
  try {
    lend(`opened/${file.name}`, new Uint8Array(await file.arrayBuffer()));
    opened = `opened/${file.name}`;
    wake();
  } catch (error) {
    warn(`${file.name} cannot be read: ${error.message}`);
  }
}

export function takeOpened() {
  const path = opened;
  opened = undefined;
  return path;
}

export function pick(accept) {
  picker = Object.assign(document.createElement("input"), { type: "file", accept });
  picker.onchange = () => open(picker.files[0]);
  picker.click();
}

export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  open(event.dataTransfer.files[0]);
});
