// One message as an element. `actions` holds what its links and buttons do.

import { avatar, element, icon, timeOf, tinted } from "./elements.js";

const TAGS = {
  bold: "b",
  italic: "i",
  underline: "u",
  strikethrough: "s",
  code: "code",
  pre: "pre",
  blockquote: "blockquote",
  expandable_blockquote: "blockquote",
};
// What Telegram's apps make clickable by themselves: addresses and commands.
const CLICKABLE = /(https?:\/\/[^\s<>]*[^\s<>.,!?)]|(?<![\p{L}\p{N}_/<>])\/[a-z]\w*(?:@\w+)?)/iu;

export function bubble(message, { mine, named }, actions) {
  const { sender } = message;
  const body = element(
    "div",
    { class: "bubble" },
    named && tinted(element("span", { class: "sender" }, sender.name), sender.id),
    message.reply && quote(message.reply, actions),
    message.file && (message.file.size ? photo(message.file) : attachment(message.file)),
    element("div", { class: "text", dir: "auto" }, ...formatted(message.text, actions)),
    element("time", { class: "stamp" }, message.edited && "edited ", timeOf(message.time)),
  );
  const rows = message.keyboard.map((row) =>
    element("div", { class: "keys" }, ...row.map((button) => key(button, message, actions))),
  );
  const answer = { class: "answer", "aria-label": "Reply", onclick: () => actions.reply(message) };
  return element(
    "article",
    {
      id: `message-${message.id}`,
      class: `message${mine ? " mine" : ""}${sender.is_bot ? " bot" : ""}`,
      "aria-label": sender.name,
    },
    named && avatar(sender),
    element("div", { class: "stack" }, body, ...rows),
    element("button", answer, icon("reply")),
  );
}

function formatted(nodes, actions, literal = false) {
  return nodes.flatMap((node) => {
    if (typeof node === "string") return literal ? [node] : linked(node, actions);
    const inert = literal || ["code", "pre", "text_link"].includes(node.kind);
    const children = formatted(node.children, actions, inert);
    if (node.kind === "spoiler") return spoiler(children);
    if (node.kind === "text_link") return link(node.url ?? "", {}, children, actions);
    return element(TAGS[node.kind] ?? "span", {}, ...children);
  });
}

function linked(text, actions) {
  return text.split(CLICKABLE).map((part, index) => {
    if (index % 2 === 0) return part;
    if (!part.startsWith("/")) return link(part, {}, [part], actions);
    return element("span", { class: "command", onclick: () => actions.say(part) }, part);
  });
}

function link(url, attributes, children, actions) {
  if (actions.leadsToBot(url)) {
    const onclick = (event) => {
      event.preventDefault();
      actions.follow(url);
    };
    return element("a", { ...attributes, href: "#", onclick }, ...children);
  }
  if (!/^https?:\/\//i.test(url)) return element("span", { class: "mention" }, ...children);
  const outside = { href: url, target: "_blank", rel: "noreferrer" };
  return element("a", { ...attributes, ...outside }, ...children);
}

function spoiler(children) {
  const covering = { role: "button", tabindex: 0, "aria-label": "Show the spoiler" };
  const cover = element("span", { class: "spoiler", ...covering }, element("span", {}, ...children));
  const reveal = () => Object.keys(covering).forEach((name) => cover.removeAttribute(name));
  cover.addEventListener("click", reveal);
  cover.addEventListener("keydown", (event) => {
    if (event.target !== cover || !["Enter", " "].includes(event.key)) return;
    event.preventDefault();
    reveal();
  });
  return cover;
}

function quote({ id, name, summary }, actions) {
  const parts = [element("b", {}, name), element("span", {}, summary)];
  return element("div", { class: "quote", onclick: () => actions.seek(id) }, ...parts);
}

function photo({ url, size: [width, height] }) {
  const image = element("img", { src: url, width, height, alt: "Picture" });
  return element("a", { class: "photo", href: url, target: "_blank" }, image);
}

function attachment({ url, name, bytes }) {
  const size = bytes < 1000 ? `${bytes} bytes` : `${Math.round(bytes / 1000)} kB`;
  const label = element("span", {}, element("b", {}, name), element("small", {}, size));
  return element("a", { class: "document", href: url, download: name }, icon("file"), label);
}

function key(button, message, actions) {
  const look = { "data-style": button.style };
  if (button.url) return link(button.url, { ...look, "data-corner": "↗" }, [button.text], actions);
  if (button.copy_text) {
    const onclick = () => actions.copy(button.copy_text.text);
    return element("button", { ...look, "data-corner": "⧉", onclick }, button.text);
  }
  const onclick = async ({ currentTarget: pressed }) => {
    pressed.ariaBusy = true;
    await actions.press(message, button.callback_data);
    pressed.ariaBusy = false;
  };
  return element("button", { ...look, onclick }, button.text);
}
