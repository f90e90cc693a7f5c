// What the screens are built from. Text enters the page only as text nodes, never as markup.

import { buzz, openLink } from "./telegram.js";

/**
 * @typedef {{ label: string, style?: string, data?: string, link?: string, url?: string, copy?: string }} Button
 * @typedef {{ html: string, buttons: Button[][] }} Message
 * @typedef {{ language: string, keyboard: string[], latin_keys: string, capitals: Record<string, string> }} Words
 * @typedef {{ id?: string, refused?: boolean, toast?: string, page: any, said: Message[] }} Update
 * @typedef {Node | string | false | null | undefined} Child
 */

/**
 * A game as `screens.py` describes it.
 * @template View
 * @typedef {object} Page
 * @property {number} id
 * @property {string} game
 * @property {string} screen
 * @property {string} emoji
 * @property {string} title
 * @property {number} me
 * @property {boolean} private
 * @property {boolean} live
 * @property {boolean} paused
 * @property {number | null} seconds
 * @property {boolean} ticking
 * @property {number} next Another game that is on in the same place, the race that this is part of, or 0.
 * @property {Words} words
 * @property {Record<number, string>} names
 * @property {View} view
 * @property {string} text
 * @property {Button[][]} buttons
 * @property {Message | null} result
 */

/**
 * What a game's module makes from its first page.
 * @template View
 * @typedef {object} Screen
 * @property {HTMLElement} board
 * @property {HTMLElement} [input] It is shown while moves can be made.
 * @property {(page: Page<View>) => string} draw Returns the progress, such as "2/6".
 * @property {(key: string) => void} [type] Takes a lower-case letter, a digit, "Enter" or "Backspace".
 * @property {HTMLElement} [news] Where the bot's remarks go, if not into a toast.
 * @property {RegExp} [drawn] The lines of the bot’s messages that the board shows already.
 */

/** @typedef {(text: string) => Promise<boolean>} Move Resolves to whether the bot took it. */

/** The page's own texts, in the chat's language. @type {Record<string, string>} */
export const TEXT = {};

export const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * An element from a name such as "p.note". Of the attributes, `on…` are listeners and `--…` styles.
 * @param {string} name @param {Record<string, any>} attributes @param {Child[]} children
 */
export function element(name, attributes = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const isDrawing = tag === "svg" || tag === "path";
  const made = /** @type {HTMLElement} */ (
    isDrawing ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag || "div")
  );
  made.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes)) {
    if (value === undefined || value === false) continue;
    if (key.startsWith("on")) made.addEventListener(key.slice(2), value);
    else if (key.startsWith("--")) made.style.setProperty(key, value);
    else made.setAttribute(key, value);
  }
  return fill(made, ...children);
}

/** @param {HTMLElement} parent @param {Child[]} children */
export function fill(parent, ...children) {
  parent.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
  return parent;
}

const ICONS = {
  erase: "M9 5h12v14H9l-7-7zM12 9l6 6m0-6-6 6",
  enter: "m5 13 5 5 9-12",
  close: "m6 6 12 12M18 6 6 18",
  flag: "M6 21V4h12l-3 4.5 3 4.5H6",
  next: "m9 5 7 7-7 7",
  shuffle: "M3 7h3c6 0 5 10 11 10h4M3 17h3c6 0 5-10 11-10h4m-3-3 3 3-3 3m0 4 3 3-3 3",
};

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  return element("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": "true" }, element("path", { d: ICONS[name] }));
}

/** @param {keyof typeof ICONS} name @param {string} label @param {() => void} onclick */
export function iconButton(name, label, onclick) {
  return element(`button.round.${name}`, { "aria-label": label, title: label, onclick }, icon(name));
}

/** A message of the bot's, in Telegram's HTML. @param {string} html */
export function formatted(html) {
  /** @param {Node} node @returns {Node | string} */
  function copy(node) {
    if (!(node instanceof Element)) return node.textContent ?? "";
    const [tag, url] = [node.localName, node.getAttribute("href") ?? ""];
    const children = [...node.childNodes].map(copy);
    if (tag === "tg-spoiler") return element("span.spoiler", { tabindex: 0 }, ...children);
    if (url.startsWith("https://")) return element("button.link", { onclick: () => openLink(url) }, ...children);
    return element(["b", "i", "u", "s", "code", "pre", "blockquote"].includes(tag) ? tag : "span", {}, ...children);
  }
  return element(".text", {}, ...[...new DOMParser().parseFromString(html, "text/html").body.childNodes].map(copy));
}

/** Tells a screen reader what others can see. @param {string} text */
export function announce(text) {
  byId("spoken").textContent = text;
}

/** Plays one of the style sheet's animations, again if need be. @param {Element} target @param {string} name */
export function animate(target, name) {
  target.removeAttribute("data-motion");
  target.getBoundingClientRect();
  target.setAttribute("data-motion", name);
}

/** @param {Words} words @param {string} text */
export const upper = (words, text) => [...text].map((letter) => words.capitals[letter] ?? letter).join("");

/** The letter that a real keyboard's key stands for, if any. @param {Words} words @param {string} key */
export function letterOf({ capitals, keyboard, latin_keys }, key) {
  const small = Object.keys(capitals).find((letter) => capitals[letter] === key) ?? key.toLowerCase();
  const meant = [small, small.normalize("NFD")[0], keyboard.join("")[latin_keys.indexOf(small)]];
  return meant.find((letter) => letter in capitals);
}

/**
 * It acts as the finger comes down, so that two quick thumbs lose nothing.
 * @param {string} key @param {(key: string) => void} type @param {Child} face
 */
export function keyButton(key, type, face) {
  let isPressed = false;
  const onpointerdown = (/** @type {PointerEvent} */ event) => {
    event.preventDefault();
    isPressed = true;
    buzz("tap");
    type(key);
  };
  const onclick = () => {
    if (!isPressed) type(key);
    isPressed = false;
  };
  const label = { Enter: TEXT.send, Backspace: TEXT.erase }[key];
  return element("button.key", { "data-key": key, "aria-label": label, onpointerdown, onclick }, face);
}

/** @param {(key: string) => void} type */
export const endKeys = (type) => [keyButton("Backspace", type, icon("erase")), keyButton("Enter", type, icon("enter"))];

/** @param {Words} words @param {(key: string) => void} type */
export function keyboard(words, type) {
  const rows = words.keyboard.map((row) => [...row].map((key) => keyButton(key, type, upper(words, key))));
  const [erase, enter] = endKeys(type);
  rows.push([enter, ...(rows.pop() ?? []), erase]);
  const columns = Math.max(...rows.map((row) => row.length));
  const look = { role: "group", "--columns": columns, "--lines": rows.length, lang: words.language };
  return element(".keyboard", look, ...rows.map((row) => element("", {}, ...row)));
}

/** The move that is being put together. */
export class Draft {
  text = "";
  #isSent = false;

  /**
   * @param {Move} move
   * @param {() => Element} show Draws the draft, and returns what shakes if it is refused.
   * @param {number} longest
   */
  constructor(move, show, longest = 60) {
    this.move = move;
    this.show = show;
    this.longest = longest;
  }

  type = (/** @type {string} */ key) => {
    if (this.#isSent) return;
    if (key === "Enter") this.send();
    else if (key === "Backspace") this.set(this.text.slice(0, -1));
    else if (this.text.length < this.longest) this.set(this.text + key);
  };

  /** @param {string} text */
  set(text) {
    this.text = text;
    this.show();
  }

  /** A refused move stays, to be corrected. */
  async send() {
    if (!this.text.trim()) return;
    this.#isSent = true;
    const isTaken = await this.move(this.text);
    this.#isSent = false;
    if (isTaken) this.set("");
    else animate(this.show(), "shake");
  }
}

/**
 * The players' points. Whoever is `up` is marked.
 * @param {Page<{ scores: Record<number, number> }>} page @param {number[]} seats
 */
export function scoreboard({ view: { scores }, names }, seats = [], up = Number.NaN) {
  const leaders = Object.keys(scores).map(Number).sort((a, b) => scores[b] - scores[a]);
  const chips = [...new Set([...seats, ...leaders])].map((user) => {
    const parts = [element("bdi", {}, names[user]), element("b", {}, `${scores[user] ?? 0}`)];
    return element("li", { "aria-current": user === up }, ...parts);
  });
  return element("ul.scores", {}, ...chips);
}

/** A line of a result such as "Still hidden: POSE, POUR". */
export const WORD_LIST = /^[^<⭐]*: (<b>)?\p{Lu}{3,}(,|<|$)/u;
