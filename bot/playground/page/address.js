// The open chat lives in the page's address, so that a reload keeps it and Back leaves it.

export const LIST = "chats";
const isNarrow = () => matchMedia("(width <= 44rem)").matches;

export const address = () => location.hash.slice(1);

/** Calls `show` whenever the address changes. On a phone, the list lies behind the first chat. */
export function watchAddress(show) {
  const first = address() || "private";
  if (!history.state && first !== LIST && isNarrow()) {
    history.replaceState({}, "", `#${LIST}`);
    history.pushState({ from: LIST }, "", `#${first}`);
  } else {
    history.replaceState(history.state ?? {}, "", `#${first}`);
  }
  addEventListener("popstate", show);
}

export function goTo(wanted) {
  if (wanted !== address()) history.pushState({ from: address() }, "", `#${wanted}`);
  dispatchEvent(new PopStateEvent("popstate"));
}

/** Like `goTo`, but as a step back if that is where the reader came from. */
export function returnTo(wanted) {
  if (history.state?.from === wanted) history.back();
  else goTo(wanted);
}
