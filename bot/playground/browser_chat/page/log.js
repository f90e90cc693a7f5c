// The messages of the open chat, kept scrolled to the newest unless the reader has gone back.

import { bubble } from "./bubbles.js";
import { byId, dayOf, element } from "./elements.js";

const NEAR_THE_END = 80;
const scroller = byId("scroller");
const log = byId("log");

export class Log {
  #actions;
  #chat;
  #player;
  #last;
  #atTheEnd = true;

  constructor(actions) {
    this.#actions = actions;
    let previous = 0;
    scroller.addEventListener("scroll", () => {
      const { scrollHeight, scrollTop, clientHeight } = scroller;
      if (scrollHeight - scrollTop - clientHeight < NEAR_THE_END) this.#atTheEnd = true;
      else if (scrollTop < previous) this.#atTheEnd = false;
      previous = scrollTop;
    });
    const resizes = new ResizeObserver(() => this.#atTheEnd && this.toTheEnd());
    resizes.observe(scroller);
    resizes.observe(log);
  }

  show(chat, player) {
    this.#chat = chat;
    this.#player = player;
    this.#last = null;
    log.replaceChildren();
    chat.messages.forEach((message) => this.#append(message));
    this.toTheEnd();
  }

  /** Add a new message, or redraw an edited one with the keyboard's focus where it was. */
  put(message) {
    const old = byId(`message-${message.id}`);
    if (!old) return this.#append(message).classList.add("arriving");
    const focused = controls(old).indexOf(document.activeElement);
    const edited = this.#draw(message);
    edited.classList.toggle("follows", old.classList.contains("follows"));
    old.replaceWith(edited);
    if (focused >= 0) (controls(edited)[focused] ?? controls(edited).at(-1)).focus();
  }

  seek(id) {
    const message = byId(`message-${id}`);
    message?.scrollIntoView({ block: "center" });
    message?.classList.add("sought");
    message?.addEventListener("animationend", () => message.classList.remove("sought", "arriving"));
  }

  toTheEnd() {
    this.#atTheEnd = true;
    scroller.scrollTop = scroller.scrollHeight;
  }

  #append(message) {
    const sameDay = this.#last && dayOf(this.#last.time) === dayOf(message.time);
    if (!sameDay) log.append(element("p", { class: "day" }, dayOf(message.time)));
    const drawn = log.appendChild(this.#draw(message));
    drawn.classList.toggle("follows", Boolean(sameDay) && this.#last.sender.id === message.sender.id);
    this.#last = message;
    return drawn;
  }

  #draw(message) {
    const mine = message.sender.id === this.#player.id;
    return bubble(message, { mine, named: !mine && this.#chat.kind === "group" }, this.#actions);
  }
}

const controls = (message) => [...message.querySelectorAll("a, button")];
