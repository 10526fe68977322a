// The log's live feed: one EventSource, open only while the tab is visible, because a browser
// allows a host six connections in all.

const SILENCE = 40_000; // The server speaks at least every 15 seconds.
const SHORTEST_WAIT = 250;
const LONGEST_WAIT = 3000;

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
    // An EventSource cannot tell a lost seat from a lost network.
    fetch(url, { method: "HEAD" }).then(({ status }) => status === 404 && on.gone(), () => {});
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
