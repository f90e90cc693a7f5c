// Snake: a grid to trace words in. Where they wrap, the far edges show faintly round it.

import { Grid, Tracer } from "./page_tracing.js";
import { animate, element, fill, formatted, iconButton, scoreboard, TEXT, upper, WORD_LIST } from "./parts.js";
import { buzz } from "./telegram.js";

/**
 * @typedef {{ letters: string, shown: string, path: number[], finder: number | null, note: string }} Word
 * @typedef {{ rows: string[], rules: import("./page_tracing.js").Rules }} Puzzle
 * @typedef {{ grid: Puzzle, words: Word[], scores: Record<number, number> }} View
 */

const SHORTEST = 3;
const hueOf = (/** @type {number} */ index) => (150 + index * 137.5) % 360;

/**
 * @param {import("./parts.js").Page<View>} page @param {import("./parts.js").Move} move
 * @returns {import("./parts.js").Screen<View>}
 */
export function snake(page, move) {
  const grid = new Grid(page.view.grid.rows, page.view.grid.rules);
  const { width, height, rules } = grid;
  const cells = grid.letters.map((letter) => element(".cell", { role: "button", tabindex: -1 }, letter));
  const [found, trail] = ["found", "trail"].map((name) => element(`svg.${name}`, { viewBox: `0 0 ${width} ${height}` }));
  const frame = element(".cells", { lang: page.words.language }, ...cells);
  const look = { "--columns": width, "--rows": height, "--rim": rules.wrap ? 1.2 : 0, "data-hops": rules.hop > 1 };
  const field = element(".field", look, ...(rules.wrap ? rim() : []), found, trail, frame);
  const [scores, list, word] = [element(""), element("ul.words"), element("output.draft")];
  const board = element(".snake", {}, scores, element(".room", {}, field), list);
  const clear = iconButton("close", TEXT.clear, () => tracer.setTrail([]));
  const input = element(".entry", {}, clear, word, iconButton("enter", TEXT.send, send));
  const tracer = new Tracer(frame, grid, { isPromising: () => false, onTrail, onRelease });
  let typed = "";

  function rim() {
    const across = Array.from({ length: width }, (_, x) => [[x, -1], [x, height]]);
    const down = Array.from({ length: height }, (_, y) => [[-1, y], [width, y]]);
    return [...across, ...down].flat().map(([x, y]) => {
      const place = { "--x": Math.min(Math.max(x, -0.8), width - 0.2), "--y": Math.min(Math.max(y, -0.8), height - 0.2) };
      return element("span.rim", { ...place, "aria-hidden": "true" }, grid.letters[grid.cellAt(x, y)]);
    });
  }

  /** A dot marks the first letter. @param {number[]} path */
  function string(path, attributes = {}) {
    const [x, y] = grid.placeOf(path[0]);
    return [element("path", { d: grid.line(path), ...attributes }), element("path.head", { d: `M${x + 0.5} ${y + 0.5}h0`, ...attributes })];
  }

  function showWord() {
    const text = typed || grid.spelt(tracer.trail);
    input.classList.toggle("empty", !text);
    fill(word, text || element(".caption", {}, formatted(page.text)));
  }

  /** @param {number[]} path */
  function onTrail(path) {
    typed = "";
    if (path.length) buzz("tap");
    for (const [cell, each] of cells.entries()) each.setAttribute("aria-pressed", `${path.includes(cell)}`);
    fill(trail, ...(path.length ? string(path) : []));
    showWord();
    return false;
  }

  /** A finger may be lifted where a word leaves the grid, to go on at the far edge. @param {number[]} path */
  function onRelease(path) {
    const spelt = grid.spelt(path);
    const fits = (/** @type {Word} */ { letters, finder }) =>
      finder === null && letters.length === spelt.length && spelt.startsWith(letters.replaceAll("_", ""));
    const [x, y] = grid.placeOf(path.at(-1) ?? 0);
    const mayLeave = rules.wrap && !(grid.holds(x - rules.hop, y - rules.hop) && grid.holds(x + rules.hop, y + rules.hop));
    if (page.view.words.some(fits) || (path.length >= SHORTEST && !mayLeave)) send();
  }

  async function send() {
    const text = typed || grid.spelt(tracer.trail);
    if (!text) return;
    tracer.setTrail([]);
    if (await move(text)) buzz("success");
    else animate(field, "shake");
  }

  /** @param {string} key */
  function type(key) {
    if (key === "Enter") return void send();
    const text = key === "Backspace" ? typed.slice(0, -1) : typed + upper(page.words, key).trim();
    tracer.setTrail(key === "Backspace" ? tracer.trail.slice(0, -1) : []);
    typed = text.slice(0, grid.letters.length);
    showWord();
  }

  /** @param {import("./parts.js").Page<View>} latest */
  function draw(latest) {
    const before = page.view.words;
    page = latest;
    const { words } = page.view;
    const looks = words.map(({ finder }, index) => ({
      "--hue": hueOf(index),
      "data-found": finder !== null,
      "data-motion": finder !== before[index].finder && "pop",
    }));
    fill(found, ...words.flatMap(({ path }, index) => (path.length ? string(path, looks[index]) : [])));
    fill(list, ...words.map(({ letters, shown, finder, note }, index) => {
      const clue = page.live && finder === null && element("small", {}, `${letters.length} ${note}`.trim());
      return element("li", looks[index], shown || letters.replace(/_+/, "…"), clue);
    }));
    fill(scores, !page.private && page.live && scoreboard(page));
    frame.inert = !page.live || page.paused;
    if (page.live) showWord();
    else tracer.setTrail([]);
    return `${words.filter(({ finder }) => finder !== null).length}/${words.length}`;
  }

  return { board, input, draw, type, drawn: WORD_LIST };
}
