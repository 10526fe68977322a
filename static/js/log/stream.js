// This module receives new log entries through an EventSource. It connects only while the tab is
// visible, because a browser allows six connections to a host.

const SILENCE_LIMIT = 40_000; // The server sends something at least every 15 seconds.
const MIN_DELAY = 250;
const MAX_DELAY = 3000;
const MAX_RETRY_AFTER = 60_000;

const banner = document.getElementById("offline");
const OFFLINE_TEXT = banner.textContent;

// `cursor` is the number of the last entry on the page. `onGone` runs when access is lost.
export function followLog({ stream: url, cursor }, { onEntry, onGone }) {
  let source, timer;
  let lastSeq = Number(cursor);
  let delay = MIN_DELAY;

  function close() {
    clearTimeout(timer);
    source?.close();
  }

  function markAlive() {
    delay = MIN_DELAY;
    banner.hidden = true;
    banner.textContent = OFFLINE_TEXT;
    clearTimeout(timer);
    timer = setTimeout(retry, SILENCE_LIMIT);
  }

  function retry() {
    close();
    timer = setTimeout(open, delay);
    const isFirstTry = delay === MIN_DELAY;
    delay = Math.min(delay * 2, MAX_DELAY);
    if (isFirstTry) return;
    banner.hidden = false;
    diagnose().catch(() => {});
  }

  // An EventSource cannot tell a lost network from a lost seat, a rate limit or an outage.
  async function diagnose() {
    const controller = new AbortController();
    const response = await fetch(`${url}?after=${lastSeq}`, { signal: controller.signal });
    if (response.status === 404) return onGone();
    const hasReason = !response.ok && response.headers.get("Content-Type")?.startsWith("text/plain");
    if (!hasReason) return controller.abort();
    banner.textContent = await response.text();
    const seconds = Number(response.headers.get("Retry-After"));
    if (response.status !== 429 || !seconds || source?.readyState === EventSource.OPEN) return;
    close();
    timer = setTimeout(open, Math.min(seconds * 1000, MAX_RETRY_AFTER));
  }

  function open() {
    close();
    if (document.hidden) return;
    source = new EventSource(`${url}?after=${lastSeq}`);
    timer = setTimeout(retry, SILENCE_LIMIT);
    source.onerror = retry;
    source.addEventListener("ping", markAlive);
    source.addEventListener("gone", () => (close(), onGone()));
    source.addEventListener("entry", ({ lastEventId, data }) => {
      markAlive();
      const seq = Number(lastEventId);
      if (seq > lastSeq + 1) return open();
      if (seq <= lastSeq) return;
      lastSeq = seq;
      onEntry(data);
    });
  }

  document.addEventListener("visibilitychange", open);
  addEventListener("online", open);
  addEventListener("offline", () => ((banner.hidden = false), retry()));
  open();
}
