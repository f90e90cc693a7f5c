// A message's text as elements: its styles, links, commands, spoilers and folded quotes.

import { element, icon } from "./elements.js";
import { momentOf, TEXT } from "./text.js";

const TAGS = { bold: "b", italic: "i", underline: "u", strikethrough: "s", code: "code", pre: "pre", blockquote: "blockquote" };
const BLOCKS = ["pre", "blockquote", "expandable_blockquote"];
// What Telegram's apps make clickable by themselves: addresses and commands.
const CLICKABLE = /(https?:\/\/[^\s<>]*[^\s<>.,!?)]|(?<![\p{L}\p{N}_/<>])\/[a-z]\w*(?:@\w+)?)/iu;
// A quote within both limits fits in the three lines that a folded one shows.
const SHORT_QUOTE = { lines: 3, characters: 80 };

export function formatted(nodes, actions, literal = false) {
  return nodes.flatMap((node, index) => {
    if (typeof node === "string") {
      // A block ends its own line.
      const text = BLOCKS.includes(nodes[index - 1]?.kind) ? node.replace(/^\n/, "") : node;
      return literal ? [text] : linked(text, actions);
    }
    const inert = literal || ["code", "pre", "text_link"].includes(node.kind);
    const children = formatted(node.children, actions, inert);
    if (node.date_time_format) return element("time", {}, momentOf(node.unix_time, node.date_time_format));
    if (node.kind === "spoiler") return spoiler(children);
    if (node.kind === "expandable_blockquote") return folded(children, actions);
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

export function link(url, attributes, children, actions) {
  if (actions.opensHere(url)) {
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
  const covering = { role: "button", tabindex: 0, "aria-label": TEXT.spoiler };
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

function folded(children, actions) {
  const quote = element("blockquote", {}, element("div", {}, ...children));
  const text = quote.textContent;
  if (text.split("\n").length <= SHORT_QUOTE.lines && text.length <= SHORT_QUOTE.characters) return quote;
  const toggle = element("button", { "aria-label": TEXT.unfold, "aria-expanded": false }, icon("down"));
  quote.classList.add("foldable");
  quote.append(toggle);
  quote.addEventListener("click", ({ target }) => {
    const isOpen = toggle.ariaExpanded === "true";
    if (isOpen && target.closest("a, .command, .spoiler")) return;
    actions.holdStill();
    toggle.ariaExpanded = !isOpen;
  });
  return quote;
}
