// The page's own text, which the server has put into the players' language.

export const TEXT = JSON.parse(document.body.dataset.texts);
const LOCALE = document.documentElement.lang.replace(/^en$/, "en-GB");

const formatter = (options) => {
  const format = new Intl.DateTimeFormat(LOCALE, options);
  return (seconds) => format.format(seconds * 1000);
};
export const timeOf = formatter({ hour: "2-digit", minute: "2-digit" });
export const dayOf = formatter({ weekday: "long", day: "numeric", month: "long" });
export const weekdayOf = formatter({ weekday: "short" });

/** The playground's clock, which is ahead of the computer's after a skip. */
export const clock = { ahead: 0, now: () => Date.now() / 1000 + clock.ahead };

const MOMENT_PARTS = {
  w: { weekday: "short" },
  d: { day: "numeric", month: "numeric", year: "2-digit" },
  D: { day: "numeric", month: "long", year: "numeric" },
  t: { hour: "2-digit", minute: "2-digit" },
  T: { hour: "2-digit", minute: "2-digit", second: "2-digit" },
};
const UNITS = [["day", 86400], ["hour", 3600], ["minute", 60]];

/** A <tg-time> in the reader's own zone. */
export function momentOf(seconds, format) {
  if (format !== "r") return formatter(Object.assign({}, ...[...format].map((part) => MOMENT_PARTS[part])))(seconds);
  const ahead = seconds - clock.now();
  const [unit, length] = UNITS.find(([, length]) => Math.abs(ahead) >= length) ?? ["second", 1];
  return new Intl.RelativeTimeFormat(LOCALE).format(Math.round(ahead / length), unit);
}

export function sizeOf(bytes) {
  const [unit, unitDisplay, size] = bytes < 1000 ? ["byte", "long", bytes] : ["kilobyte", "short", bytes / 1000];
  return Math.round(size).toLocaleString(LOCALE, { style: "unit", unit, unitDisplay });
}
