// Word chain: the words as a conversation, and the letter that is wanted next.

import { announce, Draft, element, fill, formatted, keyboard, scoreboard, upper } from "./parts.js";
import { buzz } from "./telegram.js";

/**
 * @typedef {{ word: string, player: number, learned: boolean }} Link
 * @typedef {{ length: number, player: number, demands: { starts: string[][] }, hearts: [number, number] | null }} Turn
 * @typedef {{ moves: Link[], seats: number[], scores: Record<number, number>, turn: Turn }} View
 */

/** The bot's own word, or a result's quotation of the whole chain. */
const WORDS_IN_THE_CHAT = /^🤖 \S+$|^<blockquote.*→/u;

const unaccented = (/** @type {string} */ text) => text.normalize("NFD").replace(/\p{M}/gu, "");

/**
 * @param {import("./parts.js").Page<View>} page @param {import("./parts.js").Move} move
 * @returns {import("./parts.js").Screen<View>}
 */
export function chain(page, move) {
  const { words } = page;
  const [scores, links, word] = [element(""), element("ol", { lang: words.language }), element("output.draft")];
  const [news, call] = [element(".caption", { role: "status" }), element(".call", { role: "status" })];
  const board = element(".chain", {}, scores, element(".links", { tabindex: -1, "data-emoji": page.emoji }, element("", {}, links, news)), call);
  const draft = new Draft(move, showDraft);
  const input = element("", {}, element(".entry.typed", {}, word), keyboard(words, draft.type));

  function wanted() {
    return upper(words, page.view.turn.demands.starts.at(-1)?.join("") ?? "");
  }

  function showDraft() {
    return fill(word, upper(words, draft.text), element("i.caret"), !draft.text && element("span.ghost", {}, wanted()));
  }

  /** The letters that the next word takes up stand out. @param {string} text @param {string} next */
  function linked(text, next) {
    const at = next ? unaccented(text).lastIndexOf(unaccented(next)) : -1;
    if (at < 0 || at + next.length < text.length - 2) return [text];
    return [text.slice(0, at), element("mark", {}, text.slice(at, at + next.length)), text.slice(at + next.length)];
  }

  /** @param {import("./parts.js").Page<View>} latest */
  function draw(latest) {
    const { turn: before } = page.view;
    page = latest;
    const { moves, seats, turn } = page.view;
    const firstNew = moves.length - Math.max(turn.length - before.length, 0);
    fill(links, ...moves.map(({ word: text, player, learned }, index) => {
      const look = { "data-mine": player === page.me, "data-motion": index >= firstNew && "rise", "--place": index - firstNew };
      const name = !page.private && player !== page.me && element("bdi", {}, page.names[player]);
      const next = moves[index + 1]?.word[0] ?? (page.live ? wanted() : "");
      return element("li", look, name, element("b", {}, ...linked(text, next), learned && " 🧠"));
    }));
    if (firstNew < moves.length) {
      fill(news);
      announce(moves.slice(firstNew).map((link) => `${page.names[link.player]}: ${link.word}`).join(", "));
    }
    if (turn.player === page.me && before.player !== page.me) buzz("success");
    fill(scores, page.live && scoreboard(page, seats, turn.player || Number.NaN));
    input.classList.toggle("waiting", ![0, page.me].includes(turn.player));
    fill(call, page.live && formatted(page.text));
    showDraft();
    const [left, lost] = turn.hearts ?? [0, 0];
    return `${"❤️".repeat(left)}${"🖤".repeat(lost)} ${turn.length}`;
  }

  return { board, input, draw, news, type: draft.type, drawn: WORDS_IN_THE_CHAT };
}
