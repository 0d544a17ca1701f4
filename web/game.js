// The game's place in the page.

import { stop, uncover } from "./messages.js";

let waker = () => {};

/** Makes the game draw again, as it does not while it is at rest. */
export const wake = () => waker();
export const setWaker = (wake) => (waker = wake);

export const address = () => location.origin + location.pathname + location.hash;
export const parameter = (name) => new URLSearchParams(location.search).get(name) ?? undefined;
export const listText = (json) => (window.screenText = json);

export function started() {
  requestAnimationFrame(uncover);
  document.querySelector("#table").focus();
}

export function failed(cause) {
  console.error(cause);
  stop(`Starboard has stopped with a fault of its own. Your battle is saved. (${cause})`);
}
