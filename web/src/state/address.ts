// The address holds the open view's settings, so that it is a link to them. The history entry holds every view's,
// with texts too long for a link, so that a reload loses nothing.

/** A view's settings, as query strings. */
interface Saved {
  link: string;
  whole: string;
}

/** Safari refuses more than 100 changes of address in 30 seconds. So many are made at once, and then one a second. */
const PROMPT_WRITES = 60;
const WINDOW_MILLISECONDS = 30_000;
const DELAY_MILLISECONDS = 1000;
const FIRST_VIEW = 'playground';

const saved = new Map<string, Saved>(history.state ?? []);
let timer: number | undefined;
let writeTimes: number[] = [];

function inAddress(): { view: string; query: string } {
  const [, view, query] = /^#?([^?]*)\??(.*)/.exec(location.hash) ?? [];
  return { view: view || FIRST_VIEW, query };
}

export const openView = () => inAddress().view;
export const savedSettings = (view: string) => new URLSearchParams(saved.get(view)?.whole);

export function currentLink(): string {
  const view = openView();
  const query = saved.get(view)?.link;
  return new URL(query ? `#${view}?${query}` : `#${view}`, location.href).href;
}

function write(): void {
  clearTimeout(timer);
  timer = undefined;
  writeTimes.push(performance.now());
  history.replaceState([...saved], '', currentLink());
}

export function saveSettings(view: string, settings: Saved): void {
  saved.set(view, settings);
  writeTimes = writeTimes.filter((time) => time > performance.now() - WINDOW_MILLISECONDS);
  // A write that waits is lost to a reload, which has taken its copy of the entry before the page hears of it.
  if (writeTimes.length < PROMPT_WRITES) write();
  else timer ??= window.setTimeout(write, DELAY_MILLISECONDS);
}

/** Takes over the settings of a link that has just been opened, and says whether there were any. */
function followLink(): boolean {
  const { view, query } = inAddress();
  if (history.state || !query) return false;
  saved.set(view, { link: query, whole: query });
  return true;
}

/** Calls `listener` when another view or another link is opened. */
export function onNavigation(listener: (isLink: boolean) => void): void {
  addEventListener('hashchange', () => {
    const isLink = followLink();
    write();
    listener(isLink);
  });
}

followLink();
addEventListener('beforeunload', () => timer && write());
