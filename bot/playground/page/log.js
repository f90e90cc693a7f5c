// The messages of the open chat, kept scrolled to the newest unless the reader has gone back.

import { Bubble } from "./bubbles.js";
import { byId, element } from "./elements.js";
import { dayOf } from "./text.js";

const NEAR_THE_END = 80;
const MARGIN = 4;
// How long after a press a new message is taken for its answer. Pacing can hold one back.
const ANSWER_MS = 10_000;
const scroller = byId("scroller");
const log = byId("log");

export class Log {
  #actions;
  #looks;
  #bubbles = new Map();
  #atTheEnd = true;
  #pressedAt = -Infinity;

  constructor(actions) {
    this.#actions = actions;
    let previous = 0;
    scroller.addEventListener("scroll", () => {
      if (this.#end() - scroller.scrollTop < NEAR_THE_END) this.#follow(true);
      else if (scroller.scrollTop < previous) this.#follow(false);
      previous = scroller.scrollTop;
    });
    const resizes = new ResizeObserver(() => this.#atTheEnd && this.toTheEnd());
    resizes.observe(scroller);
    resizes.observe(log);
    byId("to-newest").addEventListener("click", () => this.toTheEnd());
  }

  /** Start afresh. `looks` says how a message is drawn in this chat. */
  show(messages, looks) {
    this.#looks = looks;
    this.#pressedAt = -Infinity;
    this.#bubbles.clear();
    log.replaceChildren();
    scroller.scrollTop = 0;
    this.#draw(messages);
    this.toTheEnd();
  }

  /** Add, redraw and remove only what has changed, so that the reader's place is kept. */
  update(messages) {
    const arrived = this.#draw(messages);
    arrived.forEach((bubble) => bubble.element.classList.add("arriving"));
    const isAnswer = arrived.length && performance.now() - this.#pressedAt < ANSWER_MS;
    if (isAnswer) this.#pressedAt = -Infinity;
    if (isAnswer || this.#atTheEnd) this.toTheEnd();
  }

  /** The next new message is brought into view, however far back the reader is. */
  expectAnswer() {
    this.#pressedAt = performance.now();
  }

  holdStill() {
    this.#atTheEnd = false;
  }

  seek(id) {
    const message = [...this.#bubbles.values()].findLast((bubble) => bubble.message.id === id)?.element;
    message?.scrollIntoView({ block: "center" });
    message?.classList.add("sought");
    message?.addEventListener("animationend", () => message.classList.remove("sought", "arriving"));
  }

  toTheEnd() {
    this.#follow(true);
    // Never backwards: the reader may be on the caption below a picture.
    scroller.scrollTop = Math.max(scroller.scrollTop, this.#end());
  }

  #follow(atTheEnd) {
    this.#atTheEnd = atTheEnd;
    byId("to-newest").hidden = atTheEnd;
  }

  /** The bottom, or the top of the last message if its picture would be cut off there. */
  #end() {
    const bottom = scroller.scrollHeight - scroller.clientHeight;
    const last = log.lastElementChild;
    return last?.querySelector(".photo") ? Math.min(bottom, last.offsetTop - MARGIN) : bottom;
  }

  /** Gives the bubbles that are new. */
  #draw(messages) {
    const wanted = new Map(messages.map((message) => [`${message.chat}/${message.id}`, message]));
    for (const [key, bubble] of this.#bubbles) {
      if (wanted.has(key)) continue;
      bubble.element.remove();
      this.#bubbles.delete(key);
    }
    const arrived = [];
    for (const [key, message] of wanted) {
      const looks = this.#looks(message);
      if (!this.#bubbles.has(key)) {
        arrived.push(new Bubble(message, looks, this.#actions));
        this.#bubbles.set(key, arrived.at(-1));
        log.append(arrived.at(-1).element);
      }
      const bubble = this.#bubbles.get(key);
      if (bubble.message !== message) this.#redraw(bubble, message);
      bubble.comments = looks.comments;
    }
    this.#markDaysAndRuns();
    return arrived;
  }

  /** A keypad stays under the finger while the text above it grows. */
  #redraw(bubble, message) {
    const isKeypad = message.keyboard.length && bubble.hasKeysOf(message);
    const bottom = () => bubble.element.getBoundingClientRect().bottom;
    const before = bottom();
    bubble.update(message);
    if (isKeypad && before < innerHeight) scroller.scrollTop += bottom() - before;
  }

  #markDaysAndRuns() {
    for (const day of log.querySelectorAll(".day")) {
      if (!day.nextElementSibling?.matches(".message")) day.remove();
    }
    let last;
    for (const { element: drawn, message } of this.#bubbles.values()) {
      const day = dayOf(message.time);
      const hasDay = drawn.previousElementSibling?.matches(".day");
      if (day !== last?.day && !hasDay) drawn.before(element("p", { class: "day" }, day));
      drawn.classList.toggle("follows", day === last?.day && last.sender === message.sender.id);
      last = { day, sender: message.sender.id };
    }
  }
}
