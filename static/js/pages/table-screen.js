// This script refetches the read-only table screen whenever the log gains an entry.

import { followLog } from "../log/stream.js";

const RETRY_DELAY = 2000;

const live = document.getElementById("live");
let timer, controller;

async function redraw() {
  controller?.abort();
  controller = new AbortController();
  try {
    const response = await fetch(location.href, { headers: { "HX-Request": "true" }, signal: controller.signal });
    if (response.status === 404) return location.reload();
    if (!response.ok) throw new Error(response.statusText);
    live.innerHTML = await response.text();
  } catch (error) {
    if (error.name !== "AbortError") redrawAfter(RETRY_DELAY);
  }
}

function redrawAfter(delay) {
  clearTimeout(timer);
  timer = setTimeout(redraw, delay);
}

followLog(live.dataset, { onEntry: () => redrawAfter(0), onGone: () => location.reload() });
