// The page's line to the playground: actions go out by POST, news comes in by WebSocket.

import { byId, toast } from "./elements.js";
import { TEXT } from "./text.js";

const RETRY_MS = 1500;
let previous = Promise.resolve();

/** Do something as a player. Gives the answer, or null after showing why there is none. */
export async function act(action, fields) {
  const body = new FormData();
  for (const [name, value] of Object.entries(fields)) if (value != null) body.append(name, value);
  try {
    const response = await fetch(`/${action}`, { method: "POST", body });
    if (response.ok) return await response.json();
    toast(await response.text());
  } catch {
    toast(TEXT.no_answer);
  }
  return null;
}

/** Like `act`, but never overtaking an earlier one. */
export function actInOrder(action, fields) {
  return (previous = previous.then(() => act(action, fields)));
}

export function listen(handlers) {
  const socket = new WebSocket(`ws://${location.host}/news`);
  socket.addEventListener("message", ({ data }) => {
    const { kind, ...news } = JSON.parse(data);
    byId("offline").hidden = true;
    handlers[kind](news);
  });
  socket.addEventListener("close", () => {
    byId("offline").hidden = false;
    setTimeout(listen, RETRY_MS, handlers);
  });
}
