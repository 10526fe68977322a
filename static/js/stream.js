// The log's live feed: one EventSource, open only while the tab is visible, because a browser
// allows a host six connections in all.

const SILENCE = 40_000; // The server speaks at least every 15 seconds.
const SHORTEST_WAIT = 250;
const LONGEST_WAIT = 3000;
const LONGEST_REFUSAL = 60_000;

const banner = document.getElementById("offline");
const OFFLINE = banner.textContent;

export function follow(url, cursor, on) {
  let source, timer;
  let wait = SHORTEST_WAIT;

  function close() {
    clearTimeout(timer);
    source?.close();
  }

  function heard() {
    wait = SHORTEST_WAIT;
    on.connected(true);
    banner.textContent = OFFLINE;
    clearTimeout(timer);
    timer = setTimeout(retry, SILENCE);
  }

  function retry() {
    close();
    timer = setTimeout(open, wait);
    const isFirstTry = wait === SHORTEST_WAIT;
    wait = Math.min(wait * 2, LONGEST_WAIT);
    if (isFirstTry) return;
    on.connected(false);
    askWhy().catch(() => {});
  }

  // An EventSource cannot tell a lost network from a lost seat, a limit or an outage.
  async function askWhy() {
    const asking = new AbortController();
    const answer = await fetch(`${url}?after=${cursor}`, { signal: asking.signal });
    if (answer.status === 404) return on.gone();
    const isExplained = !answer.ok && answer.headers.get("Content-Type")?.startsWith("text/plain");
    if (!isExplained) return asking.abort();
    banner.textContent = await answer.text();
    const seconds = Number(answer.headers.get("Retry-After"));
    if (answer.status !== 429 || !seconds || source?.readyState === EventSource.OPEN) return;
    close();
    timer = setTimeout(open, Math.min(seconds * 1000, LONGEST_REFUSAL));
  }

  function open() {
    close();
    if (document.hidden) return;
    source = new EventSource(`${url}?after=${cursor}`);
    timer = setTimeout(retry, SILENCE);
    source.onerror = retry;
    source.addEventListener("ping", heard);
    source.addEventListener("gone", () => (close(), on.gone()));
    source.addEventListener("entry", ({ lastEventId, data }) => {
      heard();
      const seq = Number(lastEventId);
      if (seq > cursor + 1) return open();
      if (seq <= cursor) return;
      cursor = seq;
      on.entry(data);
    });
  }

  document.addEventListener("visibilitychange", open);
  addEventListener("online", open);
  addEventListener("offline", () => (on.connected(false), retry()));
  open();
}
