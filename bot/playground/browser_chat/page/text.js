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

export function sizeOf(bytes) {
  const [unit, unitDisplay, size] = bytes < 1000 ? ["byte", "long", bytes] : ["kilobyte", "short", bytes / 1000];
  return Math.round(size).toLocaleString(LOCALE, { style: "unit", unit, unitDisplay });
}
