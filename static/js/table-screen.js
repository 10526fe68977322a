// The table screen only watches: whenever the log grows, it fetches itself again.

import { follow } from "./stream.js";

const live = document.getElementById("live");
const TRY_AGAIN = 2000;
let timer, fetching;

async function redraw() {
  fetching?.abort();
  fetching = new AbortController();
  try {
    const page = await fetch(location.href, { headers: { "HX-Request": "true" }, signal: fetching.signal });
    if (page.status === 404) return location.reload();
    if (!page.ok) throw new Error(page.statusText);
    live.innerHTML = await page.text();
  } catch (error) {
    if (error.name !== "AbortError") soon(TRY_AGAIN);
  }
}

function soon(delay) {
  clearTimeout(timer);
  timer = setTimeout(redraw, delay);
}

follow(live.dataset.stream, Number(live.dataset.cursor), {
  entry: () => soon(0),
  connected: (isConnected) => (document.getElementById("offline").hidden = isConnected),
  gone: () => location.reload(),
});
