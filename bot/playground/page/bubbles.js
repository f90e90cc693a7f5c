// One message as an element. `actions` holds what its links and buttons do.

import { avatar, element, icon, tinted } from "./elements.js";
import { formatted, link } from "./formatting.js";
import { sizeOf, TEXT, timeOf } from "./text.js";

const LONG_CAPTION = 80;

export class Bubble {
  element;
  message;
  #actions;
  #named;
  #body = element("div", { class: "bubble" });
  #keys = element("div", { class: "keyboard" });
  #comments = element("span", { class: "count" });

  constructor(message, { mine, named, answerable, commentable }, actions) {
    const { sender } = message;
    this.#actions = actions;
    this.#named = named;
    const answer = { class: "answer", "aria-label": TEXT.reply, onclick: () => actions.reply(this.message) };
    const comments = { class: "comments", onclick: () => actions.openComments(message.id) };
    this.element = element(
      "article",
      { class: `message${mine ? " mine" : ""}${sender.is_bot ? " bot" : ""}`, "aria-label": sender.name },
      named && avatar(sender),
      element(
        "div",
        { class: "stack" },
        this.#body,
        commentable && element("button", comments, icon("comment"), TEXT.comments, this.#comments),
        this.#keys,
      ),
      answerable && element("button", answer, icon("reply")),
    );
    this.update(message);
  }

  set comments(count) {
    this.#comments.textContent = count || "";
  }

  /** Whether this version's buttons look like those on the screen. */
  hasKeysOf(message) {
    const look = (version) => JSON.stringify(version?.keyboard, (key, value) => (key === "callback_data" ? "" : value));
    return look(message) === look(this.message);
  }

  /** Buttons that look the same stay, since a click is lost if its button is replaced under it. */
  update(message) {
    const keepsKeys = this.hasKeysOf(message);
    this.message = message;
    this.#drawBody(message);
    if (!keepsKeys) this.#drawKeys(message);
  }

  #drawBody({ sender, reply, file, text, reaction, edited, time }) {
    const parts = [
      this.#named && tinted(element("span", { class: "sender" }, sender.name), sender.id),
      reply && quote(reply, this.#actions),
      file && (file.size ? photo(file) : attachment(file)),
      element("div", { class: "text", dir: "auto" }, ...formatted(text, this.#actions)),
      reaction && element("span", { class: "reaction", title: TEXT.reaction }, reaction),
      element("time", { class: "stamp" }, edited && `${TEXT.edited} `, timeOf(time)),
    ];
    this.#body.replaceChildren(...parts.filter(Boolean));
    const isUpright = file?.size && file.size[1] >= file.size[0];
    this.element.classList.toggle("tall", Boolean(isUpright) && this.#body.textContent.length > LONG_CAPTION);
  }

  #drawKeys({ keyboard }) {
    const controls = () => [...this.#keys.querySelectorAll("a, button")];
    const focused = controls().indexOf(document.activeElement);
    this.#keys.replaceChildren(
      ...keyboard.map((buttons, row) =>
        element("div", { class: "keys" }, ...buttons.map((button, place) => this.#key(button, row, place))),
      ),
    );
    if (focused >= 0) (controls()[focused] ?? controls().at(-1))?.focus();
  }

  #key({ text, style, url, copy_text, web_app }, row, place) {
    const look = { "data-style": style };
    const label = element("span", {}, text);
    if (url) return link(url, look, [label, icon("out")], this.#actions);
    if (web_app) return element("button", { ...look, onclick: () => this.#actions.launch(web_app.url) }, label, icon("app"));
    if (copy_text) return element("button", { ...look, onclick: () => this.#actions.copy(copy_text.text) }, label, icon("copy"));
    const onclick = async ({ currentTarget: pressed }) => {
      pressed.ariaBusy = true;
      await this.#actions.press(this.message, this.message.keyboard[row][place].callback_data);
      pressed.ariaBusy = false;
    };
    return element("button", { ...look, onclick }, label);
  }
}

function quote({ id, name, summary }, actions) {
  const parts = [element("b", {}, name), element("span", {}, summary)];
  return element("div", { class: "quote", onclick: () => actions.seek(id) }, ...parts);
}

function photo({ url, size: [width, height] }) {
  const image = element("img", { src: url, width, height, alt: TEXT.picture });
  return element("a", { class: "photo", href: url, target: "_blank" }, image);
}

function attachment({ url, name, bytes }) {
  const label = element("span", {}, element("b", {}, name), element("small", {}, sizeOf(bytes)));
  return element("a", { class: "document", href: url, download: name }, icon("file"), label);
}
