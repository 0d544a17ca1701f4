// A browser allows sound only after a click, and an open device costs a little, so it is closed at rest.

const QUIET_MILLISECONDS = 5000;

/** By name: a promise of its samples. */
const sounds = new Map();
let context;
let resting;

function keepAwake() {
  context.resume();
  clearTimeout(resting);
  resting = setTimeout(() => context.suspend(), QUIET_MILLISECONDS);
}

export function play(name, wav, volume, playbackRate, delay) {
  if (!context) return;
  // The bytes are the game's own memory, and decoding takes what it is given.
  if (!sounds.has(name)) sounds.set(name, context.decodeAudioData(wav.slice().buffer));
  keepAwake();
  sounds.get(name).then((buffer) => {
    const source = new AudioBufferSourceNode(context, { buffer, playbackRate });
    source.connect(new GainNode(context, { gain: volume })).connect(context.destination);
    source.start(context.currentTime + delay);
  });
}

function allow() {
  context ??= new AudioContext();
  keepAwake();
}

for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, allow, { capture: true, once: true });
