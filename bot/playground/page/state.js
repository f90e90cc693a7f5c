// What the page knows: the chats with their messages, who is playing, and where.

import { address, LIST } from "./address.js";

export const state = {
  bot: null,
  players: [],
  chats: [],
  switches: {},
  menuButton: {},
  player: null,
  /** Which chat is open: private, group, channel, new_channel or comments. */
  role: "private",
  /** In the comments, the id of the channel's post. */
  post: null,
};

export const chatOf = (role) =>
  state.chats.find((chat) => chat.role === role && (role !== "private" || chat.id === state.player.id));
export const chatWithId = (id) => state.chats.find((chat) => chat.id === id);
export const openChat = () => chatOf(state.role);
export const here = () => ({ player: state.player.id, chat: openChat().id, post: state.post });
export const commentsOn = (post) => [...chatOf("comments").messages.values()].filter((said) => said.post === post);

export function openMessages() {
  if (!state.post) return [...openChat().messages.values()];
  return [chatOf("channel").messages.get(state.post), ...commentsOn(state.post)].filter(Boolean);
}

export function takeScene({ bot, players, chats, switches, menuButton }) {
  const withMap = (chat) => ({
    ...chat,
    messages: new Map(chat.messages.map((message) => [message.id, message])),
    unread: chatWithId(chat.id)?.unread ?? 0,
  });
  Object.assign(state, { bot, players, switches, menuButton, chats: chats.map(withMap) });
  playAs(Number(sessionStorage.player));
}

export function playAs(id) {
  state.player = state.players.find((player) => player.id === id) ?? state.players[0];
  sessionStorage.player = state.player.id;
}

/** An address from an earlier run may name a post that is gone: then its channel opens. */
export function takeAddress() {
  const [role, post] = address().split("/");
  if (role === LIST) return;
  state.post = role === "comments" && chatOf("channel").messages.has(Number(post)) ? Number(post) : null;
  if (role === "comments" && !state.post) state.role = "channel";
  else state.role = chatOf(role) ? role : "private";
}
