// The quiz: a meaning, and blanks to type its word into.

import { animate, Draft, element, fill, keyboard, scoreboard, upper } from "./parts.js";
import { buzz } from "./telegram.js";

/**
 * @typedef {{ word: string, article: string, clue: string, player: number | null, clean: boolean }} Asked
 * @typedef {{ total: number, asked: Asked[], scores: Record<number, number>, clue: string, blanks: string }} View
 */

/** A longer word goes on in another row, so that its letters stay legible. */
const MOST_IN_A_ROW = 12;

/** @param {Asked} [asked] */
const markOf = (asked) => asked && (asked.player === null ? "absent" : asked.clean ? "placed" : "elsewhere");

/**
 * @param {import("./parts.js").Page<View>} page @param {import("./parts.js").Move} move
 * @returns {import("./parts.js").Screen<View>}
 */
export function quiz(page, move) {
  const { words } = page;
  const [steps, scores, slots] = [element(".steps"), element(""), element(".slots", { role: "img" })];
  const [clue, news] = [element("p.clue", { role: "status", lang: words.language }), element(".caption", { role: "status" })];
  const question = element(".question", { tabindex: -1 }, clue, slots, news);
  const board = element(".quiz", {}, steps, scores, question);
  const draft = new Draft(answer, showDraft);

  /** The bot takes a wrong answer as a move too, but the question stays open. @param {string} text */
  async function answer(text) {
    const number = page.view.asked.length;
    await move(text);
    const isClosed = page.view.asked.length > number;
    buzz(isClosed ? "success" : "error");
    return isClosed;
  }

  function showDraft() {
    const typed = [...upper(words, draft.text.replace(/[ -]/g, ""))];
    const slot = (/** @type {string} */ blank) => {
      if (!/[\p{L}_]/u.test(blank)) return element("span", {}, blank);
      const letter = typed.shift();
      return element("span.tile", letter ? { "data-typed": true } : { "data-ghost": true }, letter ?? blank.replace("_", ""));
    };
    const parts = page.view.blanks.split(" ").map((part) => element(".tiles", {}, ...[...part].map(slot)));
    while (typed.length) parts.at(-1)?.append(slot("_"));
    const longest = Math.max(...parts.map((part) => part.children.length));
    slots.style.setProperty("--length", `${Math.ceil(longest / Math.ceil(longest / MOST_IN_A_ROW))}`);
    slots.setAttribute("aria-label", draft.text || `${page.view.blanks.replaceAll("_", "")}… ${page.view.blanks.length}`);
    return fill(slots, ...parts);
  }

  /** @param {import("./parts.js").Page<View>} latest */
  function draw(latest) {
    const before = page.view;
    page = latest;
    const { total, asked } = page.view;
    fill(steps, ...Array.from({ length: total }, (_, index) =>
      element("i", { "data-mark": markOf(asked[index]), "aria-current": page.live && index === asked.length })));
    fill(scores, !page.private && page.live && scoreboard(page));
    if (!page.live) {
      fill(question, element("dl.answers", {}, ...asked.flatMap((each) => [
        element("dt", {}, element("i", { "data-mark": markOf(each) }), `${each.article} ${each.word}`.trim()),
        element("dd", {}, each.clue),
      ])));
      return `${asked.filter(({ player }) => player !== null).length}/${total}`;
    }
    if (clue.textContent !== page.view.clue) animate(fill(clue, page.view.clue), "rise");
    draft.set(asked.length === before.asked.length ? draft.text : "");
    return `${asked.length + 1}/${total}`;
  }

  return { board, input: keyboard(words, draft.type), draw, news, type: draft.type, drawn: /^[🟩🟨⬛🟧🟦] /u };
}
