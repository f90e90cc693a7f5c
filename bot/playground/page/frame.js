// What surrounds the messages: the list of chats, the header, the welcome and the players.

import { goTo } from "./address.js";
import { avatar, byId, element } from "./elements.js";
import { chatOf, commentsOn, openChat, state } from "./state.js";
import { TEXT, timeOf } from "./text.js";

const LISTED = ["private", "group", "channel", "new_channel"];
const OPENERS = {
  private: ["/start"],
  group: ["/wordle", "/chain classic", "/mastermind", "/snake", "/night"],
  channel: ["/subscribe wordle 00:00 UTC"],
  comments: ["/wordle", "/snake"],
};

const face = (chat) => avatar(chat.kind === "private" ? state.bot : chat);
const entries = LISTED.map((role) => {
  const entry = element("button", { onclick: () => goTo(role) });
  byId("chats").append(element("li", {}, entry));
  return [role, entry];
});

export function showList() {
  let unread = 0;
  for (const [role, entry] of entries) {
    const chat = chatOf(role);
    const last = [...chat.messages.values()].at(-1);
    const speaker = last && role === "group" ? `${last.sender.name}: ` : "";
    entry.ariaCurrent = role === (state.post ? "channel" : state.role);
    entry.replaceChildren(
      face(chat),
      element("b", {}, chat.name),
      element("time", {}, last && timeOf(last.time)),
      element("span", { class: "preview" }, last ? speaker + last.summary : chat.about),
    );
    if (chat.unread) entry.append(element("span", { class: "badge" }, `${chat.unread}`));
    unread += chat.unread;
  }
  byId("unread").hidden = !unread;
  byId("unread").textContent = unread;
}

export function showHeader() {
  const chat = state.post ? chatOf("channel") : openChat();
  byId("chat-avatar").replaceChildren(face(chat));
  byId("chat-title").textContent = state.post ? TEXT.comments : chat.name;
  byId("chat-about").textContent = state.post ? chat.name : chat.about;
  byId("show-chats").ariaLabel = state.post ? TEXT.to_channel : TEXT.all_chats;
  byId("add-bot").hidden = chat.has_bot;
  byId("open-app").hidden = chat.kind !== "private" || !state.menuButton.web_app;
  byId("open-app").textContent = state.menuButton.text;
  document.body.dataset.role = state.role;
}

export function showSwitches() {
  for (const [name, isOn] of Object.entries(state.switches)) byId(name).checked = isOn;
  byId("privacy-note").hidden = !state.switches.privacy_mode || openChat().kind !== "group";
}

export function showWelcome(say) {
  const chat = openChat();
  const role = chat.kind === "channel" && chat.has_bot ? "channel" : state.role;
  const opener = (text) => element("button", { onclick: () => say(text) }, text);
  byId("welcome").hidden = (state.post ? commentsOn(state.post).length : chat.messages.size) > 0;
  byId("welcome").replaceChildren(
    ...(state.post ? [] : [face(chat), element("h3", {}, chat.name)]),
    element("p", {}, TEXT[`welcome_${role}`]),
    element("div", {}, ...(OPENERS[role] ?? []).map(opener)),
  );
}

export function showPlayers(choose) {
  const choice = (person) => {
    const checked = person === state.player ? "" : null;
    const radio = element("input", { type: "radio", name: "player", checked, onchange: () => choose(person.id) });
    return element("label", {}, radio, avatar(person), person.name);
  };
  byId("players").replaceChildren(byId("players").firstElementChild, ...state.players.map(choice));
}

/** Asks which of the other players gets a link. */
export function askForFriend(choose) {
  const others = state.players.filter((person) => person !== state.player);
  const choice = (person) => element("button", { onclick: () => choose(person.id) }, avatar(person), person.name);
  byId("friends").replaceChildren(...others.map(choice));
  byId("share").showModal();
}
