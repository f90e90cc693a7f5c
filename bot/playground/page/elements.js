// Building blocks. Text enters the page only as text nodes, never as markup.

export const byId = (id) => document.getElementById(id);

/** An element. Attributes that are null or undefined are left out; `on…` ones are listeners. */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) made.addEventListener(name.slice(2), value);
    else if (value != null) made.setAttribute(name, value);
  }
  made.append(...children.filter(Boolean).flatMap(withDarkEmojiMarked));
  return made;
}

const DARK_EMOJI = /([⚫⬛◼◾▪🖤✖➕➖➗✔]\uFE0F?)/u;

/** Emoji fonts draw these in dark grey, which the styles must set off from a dark ground. */
function withDarkEmojiMarked(child) {
  if (typeof child !== "string") return child;
  return child.split(DARK_EMOJI).map((part, index) => {
    if (index % 2 === 0) return part;
    const className = /[✖➕➖➗✔]/u.test(part) ? "dark-sign" : "dark-shape";
    return Object.assign(document.createElement("span"), { className, textContent: part });
  });
}

export function icon(name) {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.appendChild(document.createElementNS(namespace, "use")).setAttribute("href", `#${name}`);
  return svg;
}

const HUES = [150, 20, 245, 55, 330, 195];

/** Give an element the colour of a player or chat. */
export function tinted(target, id) {
  target.style.setProperty("--hue", HUES[Math.abs(id) % HUES.length]);
  return target;
}

export function avatar({ id, name, is_bot }) {
  if (is_bot) return element("img", { class: "avatar", src: "/page/moon.svg", alt: "" });
  return tinted(element("span", { class: "avatar", "aria-hidden": true }, [...name][0]), id);
}

let toastTimer;

export function toast(text) {
  byId("toast").replaceChildren(...withDarkEmojiMarked(text));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (byId("toast").textContent = ""), 3000 + 30 * text.length);
}

export function showAlert(text) {
  byId("alert-text").replaceChildren(...withDarkEmojiMarked(text));
  byId("alert").showModal();
}
