// Letters: a wheel to swipe or tap words on, under the words that are still to be found.

import { animate, element, fill, formatted, iconButton, scoreboard, TEXT, upper, WORD_LIST } from "./parts.js";
import { buzz } from "./telegram.js";

/**
 * @typedef {{ letters: string, finder: number | null }} Word
 * @typedef {{ letters: string, goals: Word[], extras: Word[], scores: Record<number, number> }} View
 */

/** In hundredths of the wheel's width: how far the letters lie from its centre, and how near a finger must come. */
const [RADIUS, REACH] = [35, 12];

/** A word with a dot for each letter that is still secret. @param {string} letters */
function blanked(letters) {
  const known = letters.replaceAll("_", "");
  if (known === letters) return element("span", {}, letters);
  const parts = [...letters].map((letter) => (letter === "_" ? element("i.dot") : letter));
  return element("span", { role: "img", "aria-label": `${known}… ${letters.length}` }, ...parts);
}

/**
 * @param {import("./parts.js").Page<View>} page @param {import("./parts.js").Move} move
 * @returns {import("./parts.js").Screen<View>}
 */
export function letters(page, move) {
  const tiles = [...page.view.letters].map((letter, index) => {
    // A screen reader or a keyboard clicks without a pointer.
    const onclick = (/** @type {MouseEvent} */ { detail }) => detail || toggle(index);
    return element("button.letter", { onclick }, letter);
  });
  const line = element("path");
  const wheel = element(".wheel", { lang: page.words.language }, element("svg", { viewBox: "0 0 100 100" }, line), ...tiles);
  const [scores, list, outlook, word] = [element(""), element("ul.words"), element(".caption"), element("output.draft")];
  const board = element(".letters", {}, outlook, scores, element(".goals", { tabindex: -1 }, list));
  const ends = [iconButton("erase", TEXT.erase, () => type("Backspace")), iconButton("enter", TEXT.send, send)];
  const entry = element(".entry", {}, ends[0], word, ends[1]);
  const input = element("", {}, entry, element(".hub", {}, wheel, iconButton("shuffle", TEXT.shuffle, shuffle)));
  /** Each tile's place on the wheel. */
  let order = tiles.map((_, index) => index);
  /** The tiles of the word so far. @type {number[]} */
  let picked = [];
  /** @type {{ first: number, wasPicked: boolean, moved: boolean } | null} */
  let drag = null;

  /** @param {number} tile */
  function centreOf(tile) {
    const angle = (2 * Math.PI * order[tile]) / tiles.length;
    return [50 + RADIUS * Math.sin(angle), 50 - RADIUS * Math.cos(angle)];
  }

  function arrange() {
    for (const [index, tile] of tiles.entries()) {
      const [x, y] = centreOf(index);
      Object.assign(tile.style, { left: `${x}%`, top: `${y}%` });
    }
  }

  function shuffle() {
    const keys = order.map(Math.random);
    order = [...order].sort((a, b) => keys[a] - keys[b]);
    pick([]);
    arrange();
  }

  /** @param {number[]} path @param {number[]} [finger] */
  function pick(path, finger) {
    if (path.length && path.length !== picked.length) buzz("tap");
    picked = path;
    for (const [index, tile] of tiles.entries()) tile.setAttribute("aria-pressed", `${path.includes(index)}`);
    line.setAttribute("d", path.length ? `M${[...path.map(centreOf), finger ?? []].flat().join(" ")}` : "");
    entry.classList.toggle("empty", !path.length);
    fill(word, spelt() || element(".caption", {}, TEXT.trace));
  }

  function spelt() {
    return picked.map((index) => tiles[index].textContent).join("");
  }

  /** @param {number} tile */
  function toggle(tile) {
    pick(picked.includes(tile) ? picked.slice(0, picked.indexOf(tile)) : [...picked, tile]);
  }

  async function send() {
    const text = spelt();
    if (!text) return;
    pick([]);
    if (await move(text)) buzz("success");
    else animate(wheel, "shake");
  }

  /** @param {string} key */
  function type(key) {
    const free = tiles.findIndex((tile, index) => tile.textContent === upper(page.words, key) && !picked.includes(index));
    if (key === "Enter") send();
    else if (key === "Backspace") pick(picked.slice(0, -1));
    else if (free >= 0) toggle(free);
    else animate(word, "shake");
  }

  /** @param {PointerEvent} event */
  function touched({ clientX, clientY }) {
    const { left, top, width } = wheel.getBoundingClientRect();
    const finger = [(100 * (clientX - left)) / width, (100 * (clientY - top)) / width];
    const distances = tiles.map((_, index) => centreOf(index)).map(([x, y]) => Math.hypot(x - finger[0], y - finger[1]));
    return { finger, tile: distances.findIndex((distance) => distance <= REACH) };
  }

  wheel.onpointerdown = (event) => {
    const { tile } = touched(event);
    if (tile < 0 || !event.isPrimary) return;
    event.preventDefault();
    wheel.setPointerCapture(event.pointerId);
    drag = { first: tile, wasPicked: picked.includes(tile), moved: false };
    if (!drag.wasPicked) toggle(tile);
  };
  wheel.onpointermove = (event) => {
    if (!drag || !event.isPrimary) return;
    const { tile, finger } = touched(event);
    const isBack = drag.moved && tile === picked.at(-2);
    const isNew = tile >= 0 && !picked.includes(tile);
    drag.moved ||= isNew;
    pick(isBack ? picked.slice(0, -1) : isNew ? [...picked, tile] : picked, finger);
  };
  wheel.onpointerup = (event) => {
    if (!drag || !event.isPrimary) return;
    if (drag.moved && picked.length > 1) send();
    else if (drag.moved || drag.wasPicked) toggle(drag.first);
    else pick(picked);
    drag = null;
  };
  wheel.onpointercancel = () => {
    drag = null;
    pick([]);
  };

  /** @param {import("./parts.js").Page<View>} latest */
  function draw(latest) {
    const before = page.view;
    page = latest;
    const { goals, extras } = page.view;
    const items = goals.map(({ letters: text, finder }, index) => {
      const look = { "data-found": finder !== null, "data-motion": text !== before.goals[index].letters && "pop" };
      return element("li", look, blanked(text));
    });
    fill(list, ...items, ...extras.map((extra) => element("li.extra", {}, `✨ ${extra.letters}`)));
    if (page.live) list.querySelector("[data-motion]")?.scrollIntoView({ block: "nearest" });
    fill(outlook, page.live && formatted(page.text));
    fill(scores, !page.private && page.live && scoreboard(page));
    return `${goals.filter(({ finder }) => finder !== null).length}/${goals.length}`;
  }

  arrange();
  pick([]);
  return { board, input, draw, type, drawn: new RegExp(`^[🟩🟧⬛🏆]+$|${WORD_LIST.source}`, "u") };
}
