// WebSockets, which hold their news until the game takes it.

import { wake } from "./game.js";

const SHORTEST_WAIT = 50;
const LONGEST_WAIT = 2000;

const lines = new Map();
let count = 0;

/** A hidden tab draws nothing, so the game cannot be left to call its player. */
function callPlayer(text) {
  if (!text.startsWith('{"update"')) return;
  const isAwaited = JSON.parse(text).update?.turn?.yours;
  document.title = isAwaited ? "Your turn · Starboard" : "Starboard";
}

export function open(address, protocol, first, isKept) {
  const number = (count += 1);
  const line = { news: [], wait: SHORTEST_WAIT, isKept };
  const tell = (kind, text) => {
    line.news.push([kind, text]);
    wake();
  };
  const connect = () => {
    if (!lines.has(number)) return;
    try {
      line.socket = new WebSocket(address, protocol);
    } catch (error) {
      return tell("lost", error.message);
    }
    let heard = 0;
    line.socket.onopen = () => line.socket.send(first);
    line.socket.onmessage = ({ data }) => {
      // A lone refusal is no sign that trying again at once would help.
      if ((heard += 1) > 2) line.wait = SHORTEST_WAIT;
      const text = typeof data === "string" ? data : "";
      tell("message", text);
      callPlayer(text);
    };
    line.socket.onclose = () => {
      tell("lost", heard ? "the server closed the connection" : "the server does not answer");
      if (isKept) setTimeout(connect, line.wait);
      line.wait = Math.min(2 * line.wait, LONGEST_WAIT);
    };
  };
  lines.set(number, line);
  connect();
  return number;
}

export function send(number, text) {
  const { socket } = lines.get(number);
  if (socket?.readyState === WebSocket.OPEN) socket.send(text);
}

export const takeNews = (number) => lines.get(number).news.shift() ?? [];

export function close(number) {
  const { socket, isKept } = lines.get(number);
  socket?.close();
  lines.delete(number);
  if (isKept) document.title = "Starboard";
}
