// Joins the parts: what the player's actions do, and what the server's news changes.

import { address, goTo, LIST, returnTo, watchAddress } from "./address.js";
import { Composer } from "./composer.js";
import { act, actInOrder, listen } from "./connection.js";
import { byId, showAlert, toast } from "./elements.js";
import { askForFriend, showHeader, showList, showPlayers, showSwitches, showWelcome } from "./frame.js";
import { Log } from "./log.js";
import { Phone } from "./phone.js";
import { chatWithId, commentsOn, here, openChat, openMessages, playAs, state, takeAddress, takeScene } from "./state.js";
import { clock, TEXT, timeOf, weekdayOf } from "./text.js";

const SHARE = "https://t.me/share/url?";

const leadsToBot = (url) => url.split("?")[0].toLowerCase() === `https://t.me/${state.bot.username}`;
const chatAt = (url) => state.chats.find(({ link }) => link && `${url}/`.startsWith(`${link}/`));
const sharedBy = (url) => (url.startsWith(SHARE) && new URL(url).searchParams.get("url")) || "";
const textOf = (url) => [...new URL(url).searchParams.values()].join("\n");

const actions = {
  say(text, reply_to, file) {
    log.toTheEnd();
    return actInOrder("say", { ...here(), text, reply_to, file });
  },
  async press({ chat, id }, data) {
    log.expectAnswer();
    const answer = await actInOrder("press", { ...here(), chat, message: id, data });
    if (answer?.toast) (answer.alert ? showAlert : toast)(answer.toast);
    if (answer?.url && actions.opensHere(answer.url)) actions.follow(answer.url);
  },
  async follow(url) {
    if (leadsToBot(sharedBy(url))) return askForFriend((friend) => sendTo(friend, sharedBy(url)));
    if (leadsToBot(url) && new URL(url).searchParams.has("startapp")) return actions.launch(url);
    if (!leadsToBot(url) && !chatAt(url)) return actions.copy(url.startsWith(SHARE) ? textOf(url) : url);
    if (chatAt(url)) {
      goTo(chatAt(url).role);
      return log.seek(Number(url.split("/").at(-1)));
    }
    const opened = await actInOrder("follow", { ...here(), url });
    if (opened) goTo(opened.kind);
  },
  async launch(url) {
    const launch = await act("launch", { ...here(), url });
    if (launch) phone.open(url, launch, state.player.name);
  },
  async copy(text) {
    try {
      await navigator.clipboard.writeText(text);
      toast(TEXT.copied);
    } catch {
      showAlert(text);
    }
  },
  opensHere: (url) => leadsToBot(sharedBy(url) || url) || Boolean(chatAt(url)),
  openComments: (post) => goTo(`comments/${post}`),
  menu: async () => (await act("menu", here())) ?? [],
  reply: (message) => composer.replyTo(message),
  seek: (id) => log.seek(id),
  holdStill: () => log.holdStill(),
};
const log = new Log(actions);
const composer = new Composer(actions);
const phone = new Phone(actions.follow);

function looks(message) {
  const mine = message.sender.id === state.player.id;
  const commentable = state.role === "channel";
  return {
    mine,
    named: !mine && chatWithId(message.chat).kind === "group",
    answerable: message.chat === openChat().id,
    commentable,
    comments: commentable && commentsOn(message.id).length,
  };
}

function showChat() {
  const chat = openChat();
  if (byId("log").checkVisibility()) chat.unread = 0;
  const prompt = chat.kind === "channel" ? TEXT.post_as_channel : state.post ? TEXT.comment_as : TEXT.message_as;
  composer.open(`${chat.id}/${state.post}`, state.player.id, prompt.replace("{name}", state.player.name));
  showHeader();
  showSwitches();
  showWelcome(actions.say);
  showList();
  log.show(openMessages(), looks);
}

function showAddress() {
  if (!state.player) return;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  takeAddress();
  document.body.dataset.view = address() === LIST ? "list" : "chat";
  showChat();
  if (byId("log").checkVisibility()) composer.invite();
  else byId("chats").querySelector("[aria-current=true]").focus();
}

function showChange(chat) {
  if (chat === openChat()) showWelcome(actions.say);
  log.update(openMessages());
  showList();
}

function choosePlayer(id) {
  playAs(id);
  showChat();
  // A private board is one player's own, but a link opens the same game for the next.
  if (phone.opener) actions.launch(leadsToBot(phone.opener) ? phone.opener : state.menuButton.web_app.url);
}

function become(id) {
  choosePlayer(id);
  showPlayers(choosePlayer);
}

function sendTo(friend, url) {
  goTo("private");
  become(friend);
  actions.follow(url);
}

function showTime() {
  const now = clock.now();
  byId("now").textContent = `${weekdayOf(now)} ${timeOf(now)}`;
}

function setClock({ now }) {
  clock.ahead = now - Date.now() / 1000;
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
watchAddress(showAddress);
byId("show-chats").addEventListener("click", () => returnTo(state.post ? "channel" : LIST));
byId("open-app").addEventListener("click", () => actions.launch(state.menuButton.web_app.url));
byId("add-bot").addEventListener("click", async () => {
  const added = await actInOrder("add", here());
  if (!added) return;
  become(added.owner);
  goTo("private");
});
byId("switches").addEventListener("change", async ({ target }) => {
  if (!(await actInOrder("switch", { ...here(), [target.id]: target.checked }))) showSwitches();
});
for (const button of byId("skips").querySelectorAll("button")) {
  button.addEventListener("click", () => skip(button.dataset.skip));
}

listen({
  clock: setClock,
  switches({ switches }) {
    state.switches = switches;
    showSwitches();
  },
  scene(scene) {
    takeScene(scene);
    setClock(scene);
    showPlayers(choosePlayer);
    showAddress();
  },
  message({ message }) {
    const chat = chatWithId(message.chat);
    const isInView = chat === openChat() && byId("log").checkVisibility();
    if (!chat.messages.has(message.id) && !isInView) chat.unread++;
    chat.messages.set(message.id, message);
    showChange(chat);
  },
  deleted({ chat: chatId, id }) {
    const chat = chatWithId(chatId);
    chat.messages.delete(id);
    chat.unread = Math.min(chat.unread, chat.messages.size);
    showChange(chat);
  },
});
