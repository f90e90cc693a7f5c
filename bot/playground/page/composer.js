// The message box, with its command menu, reply bar and file picker.

import { byId, element } from "./elements.js";

const text = byId("text");
const commands = byId("commands");

export class Composer {
  #actions;
  #draftKey;
  #replyTo = null;
  #offered = [];
  #chosen = -1;
  #asking = 0;

  constructor(actions) {
    this.#actions = actions;
    byId("composer").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#send(text.value);
    });
    text.addEventListener("keydown", (event) => this.#onKey(event));
    text.addEventListener("input", () => {
      sessionStorage[this.#draftKey] = text.value;
      return /^\/\w*$/.test(text.value) ? this.#openMenu(text.value.slice(1)) : this.#offer([]);
    });
    this.#catchTyping();
    byId("show-commands").addEventListener("click", () => {
      text.focus();
      return commands.hidden ? this.#openMenu("") : this.#offer([]);
    });
    document.addEventListener("pointerdown", ({ target }) => {
      if (!target.closest("#composer, #commands")) this.#offer([]);
    });
    byId("cancel-reply").addEventListener("click", () => this.replyTo(null));
    byId("attach").addEventListener("click", () => byId("upload").click());
    byId("upload").addEventListener("change", ({ target }) => {
      if (target.files.length) this.#send(text.value, target.files[0]);
      target.value = "";
    });
  }

  /** Each player keeps a draft in each place, over a reload too. */
  open(place, player, placeholder) {
    if (!this.#draftKey?.startsWith(`draft/${place}/`)) this.#showReply(null);
    this.#draftKey = `draft/${place}/${player}`;
    text.value = sessionStorage[this.#draftKey] ?? "";
    text.placeholder = placeholder;
    this.#offer([]);
  }

  /** Not on a touch screen, where the keyboard would cover half the chat. */
  invite() {
    if (matchMedia("(hover: hover)").matches) text.focus();
  }

  replyTo(message) {
    this.#showReply(message);
    text.focus();
  }

  /** Typing always goes to the box, and a clicked button is not left for Enter to press again. */
  #catchTyping() {
    document.addEventListener("click", ({ target, detail }) => {
      const isByKeyboard = detail === 0;
      if (isByKeyboard || document.querySelector("dialog[open], :popover-open")) return;
      if (!target.closest("a, button:not([popovertarget]), label, .command, .spoiler") || document.activeElement === text) return;
      document.activeElement.blur();
      this.invite();
    });
    for (const dialog of document.querySelectorAll("dialog")) {
      dialog.addEventListener("close", () => {
        document.activeElement.blur();
        this.invite();
      });
    }
    document.addEventListener("keydown", (event) => {
      const { key, code, ctrlKey, metaKey, altKey } = event;
      // AltGr, which types letters in some layouts, comes as Ctrl with Alt.
      const isShortcut = (ctrlKey && !altKey) || metaKey;
      const isTyping = isShortcut ? code === "KeyV" : /^(\S|Backspace|Dead|Process)$/u.test(key);
      if (isTyping && !document.querySelector("dialog[open]")) text.focus();
    });
  }

  #write(words) {
    sessionStorage[this.#draftKey] = text.value = words;
  }

  #showReply(message) {
    const bar = byId("replying");
    this.#replyTo = message;
    bar.hidden = !message;
    bar.querySelector("b").textContent = message?.sender.name;
    bar.querySelector("span").textContent = message?.summary;
  }

  async #send(words, file) {
    if (!words.trim() && !file) return;
    const replyTo = this.#replyTo;
    const draftKey = this.#draftKey;
    this.#write("");
    this.#offer([]);
    this.replyTo(null);
    const sent = await this.#actions.say(words, replyTo?.id, file);
    if (sent || sessionStorage[draftKey]) return;
    sessionStorage[draftKey] = words;
    if (draftKey === this.#draftKey) text.value = words;
  }

  #onKey(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const count = this.#offered.length;
    const chosen = this.#offered[this.#chosen];
    if (event.isComposing) return;
    if (step && count) this.#choose(((chosen || step > 0 ? this.#chosen : 0) + step + count) % count);
    else if (event.key === "Escape") count ? this.#offer([]) : this.replyTo(null);
    else if (event.key === "Tab" && chosen) this.#complete(chosen);
    else if (event.key === "Enter" && !event.shiftKey) this.#send(chosen ? `/${chosen.command}` : text.value);
    else return;
    event.preventDefault();
  }

  #complete({ command }) {
    this.#write(`/${command} `);
    this.#offer([]);
  }

  async #openMenu(prefix) {
    const asking = ++this.#asking;
    const menu = await this.#actions.menu();
    if (asking !== this.#asking) return;
    this.#offer(menu.filter(({ command }) => command.startsWith(prefix.toLowerCase())));
  }

  #offer(menu) {
    this.#asking++;
    this.#offered = menu;
    commands.replaceChildren(
      ...menu.map(({ command, description }) =>
        element(
          "li",
          { id: `command-${command}`, role: "option", onclick: () => this.#send(`/${command}`) },
          element("b", {}, `/${command}`),
          element("span", {}, description),
        ),
      ),
    );
    commands.hidden = !menu.length;
    text.ariaExpanded = !commands.hidden;
    this.#choose(-1);
  }

  #choose(index) {
    const options = [...commands.children];
    this.#chosen = index;
    options.forEach((option, place) => (option.ariaSelected = place === index));
    options[index]?.scrollIntoView({ block: "nearest" });
    text.setAttribute("aria-activedescendant", options[index]?.id ?? "");
  }
}
