// What the page itself says, where the game cannot.

const part = (selector) => document.querySelector(selector);
let hasStopped = false;

/** Covers the game, which cannot go on. The first cause is the one that is told. */
export function stop(text) {
  if (hasStopped) return;
  hasStopped = true;
  part("#status").textContent = text;
  part("#progress").hidden = true;
  part("#cover").hidden = part("#reload").hidden = false;
}

export function uncover() {
  part("#cover").hidden = !hasStopped;
}

export function warn(text) {
  part("#warning span").textContent = text;
  part("#warning").hidden = false;
}

part("#reload").onclick = () => location.reload();
part("#warning button").onclick = () => (part("#warning").hidden = true);
