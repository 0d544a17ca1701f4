// The computer's thinking and the lab share the page's one thread with drawing and input.

const SHARE_MILLISECONDS = 30;

const { port1, port2 } = new MessageChannel();
const waiting = [];
let deadline = 0;

export const isWanted = () => performance.now() >= deadline;

/** A message, unlike a timer, is not slowed in a hidden tab. */
export function giveWay(then) {
  if (waiting.push(then) === 1) port2.postMessage(null);
}

port1.onmessage = () => {
  deadline = performance.now() + SHARE_MILLISECONDS;
  // One at a time, or the first would always take the whole share.
  waiting.shift()();
  if (waiting.length) port2.postMessage(null);
};
