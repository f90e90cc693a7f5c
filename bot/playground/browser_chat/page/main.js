// Who is playing, which chat is open, and what the page shows of both.

import { Composer } from "./composer.js";
import { act, actInOrder, listen } from "./connection.js";
import { avatar, byId, element, showAlert, timeOf, toast, weekdayOf } from "./elements.js";
import { Log } from "./log.js";

const WELCOMES = {
  private: {
    words: "Word chain, Wordle, Mastermind and snake word search. Say hello, and pick a game.",
    openers: ["/start"],
  },
  group: {
    words: "Start a game for everyone, then switch players below to take each one's turn.",
    openers: ["/wordle", "/chain classic", "/mastermind", "/snake"],
  },
  channel: {
    words: "Subscribe this channel to a daily puzzle, then skip the clock to see tomorrow's post.",
    openers: ["/subscribe wordle 00:00 UTC"],
  },
};

let bot, players, chats, player;
let kind = "private";
let clockAhead = 0;

const chatOf = (wanted) =>
  chats.find((chat) => chat.kind === wanted && (wanted !== "private" || chat.id === player.id));
const here = () => ({ player: player.id, chat: chatOf(kind).id });
const isInView = (chat) => chat === chatOf(kind) && byId("log").closest("main").checkVisibility();
const face = (chat) => avatar(chat.kind === "private" ? bot : chat);

const actions = {
  say(text, reply_to, file) {
    log.toTheEnd();
    return actInOrder("say", { ...here(), text, reply_to, file });
  },
  async press(message, data) {
    const answer = await act("press", { ...here(), message: message.id, data });
    if (answer?.toast) (answer.alert ? showAlert : toast)(answer.toast);
    if (answer?.url && actions.leadsToBot(answer.url)) actions.follow(answer.url);
  },
  async follow(url) {
    const opened = await actInOrder("follow", { ...here(), url });
    if (opened) open(opened.kind);
  },
  async copy(text) {
    try {
      await navigator.clipboard.writeText(text);
      toast("Copied.");
    } catch {
      showAlert(text);
    }
  },
  leadsToBot: (url) => url.split("?")[0].toLowerCase() === `https://t.me/${bot.username}`,
  menu: async () => (await act("menu", here())) ?? [],
  reply: (message) => composer.replyTo(message),
  seek: (id) => log.seek(id),
};
const log = new Log(actions);
const composer = new Composer(actions);

function open(wanted) {
  kind = wanted;
  document.body.dataset.view = "chat";
  showChat();
  composer.invite();
}

function showChat({ keepReply = false } = {}) {
  const chat = chatOf(kind);
  chat.unread = 0;
  byId("chat-avatar").replaceChildren(face(chat));
  byId("chat-title").textContent = chat.name;
  byId("chat-about").textContent = chat.about;
  composer.reset(kind === "channel" ? "Post as the channel" : `Message as ${player.name}`, keepReply);
  showWelcome(chat);
  log.show(chat, player);
  showList();
}

function showWelcome(chat) {
  const { words, openers } = WELCOMES[kind];
  const opener = (text) => {
    const onclick = () => {
      actions.say(text);
      composer.invite();
    };
    return element("button", { onclick }, text);
  };
  byId("welcome").hidden = chat.messages.size > 0;
  byId("welcome").replaceChildren(
    face(chat),
    element("h3", {}, chat.name),
    element("p", {}, words),
    element("div", {}, ...openers.map(opener)),
  );
}

const entries = Object.keys(WELCOMES).map((listed) => {
  const entry = element("button", { onclick: () => open(listed) });
  byId("chats").append(element("li", {}, entry));
  return [listed, entry];
});

function showList() {
  let unread = 0;
  for (const [listed, entry] of entries) {
    const chat = chatOf(listed);
    const last = [...chat.messages.values()].at(-1);
    const speaker = last && listed === "group" ? `${last.sender.name}: ` : "";
    entry.ariaCurrent = listed === kind;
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

function showPlayers() {
  const choice = (person) => {
    const onchange = () => {
      player = person;
      showChat({ keepReply: kind !== "private" });
    };
    // Arrow keys click too, with no pointer, and must keep the focus among the players.
    const onclick = ({ pointerType }) => pointerType === "mouse" && composer.invite();
    const checked = person === player ? "" : null;
    const radio = element("input", { type: "radio", name: "player", checked, onchange, onclick });
    return element("label", {}, radio, avatar(person), person.name);
  };
  byId("players").replaceChildren(byId("players").firstElementChild, ...players.map(choice));
}

function showTime() {
  const now = Date.now() / 1000 + clockAhead;
  byId("now").textContent = `${weekdayOf(now)} ${timeOf(now)}`;
}

function setClock({ now }) {
  clockAhead = now - Date.now() / 1000;
  showTime();
}

async function skip(goal) {
  byId("skips").hidePopover();
  byId("clock").ariaBusy = true;
  log.toTheEnd();
  const outcome = await actInOrder("skip", { ...here(), goal });
  byId("clock").ariaBusy = false;
  if (outcome) toast(outcome.report);
}

setInterval(showTime, 1000);
byId("show-chats").addEventListener("click", () => {
  document.body.dataset.view = "list";
  byId("chats").querySelector("[aria-current=true]").focus();
});
for (const button of byId("skips").querySelectorAll("button")) {
  button.addEventListener("click", () => skip(button.dataset.skip));
}

listen({
  clock: setClock,
  scene(scene) {
    ({ bot, players } = scene);
    chats = scene.chats.map((chat) => {
      const messages = new Map(chat.messages.map((message) => [message.id, message]));
      return { ...chat, messages, unread: 0 };
    });
    player = players.find(({ id }) => id === player?.id) ?? players[0];
    setClock(scene);
    showPlayers();
    open(kind);
  },
  message({ message }) {
    const chat = chats.find(({ id }) => id === message.chat);
    if (!chat.messages.has(message.id) && !isInView(chat)) chat.unread++;
    chat.messages.set(message.id, message);
    if (chat === chatOf(kind)) {
      byId("welcome").hidden = true;
      log.put(message);
    }
    showList();
  },
  deleted({ chat: chatId, id }) {
    const chat = chats.find(({ id }) => id === chatId);
    chat.messages.delete(id);
    if (chat === chatOf(kind)) {
      showWelcome(chat);
      log.show(chat, player);
    }
    showList();
  },
});
