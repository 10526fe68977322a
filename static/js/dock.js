// The log. On a phone it is folded down to one entry: the newest, once one's own has been read.

import { announce } from "./announcing.js";
import { noteMarks } from "./marks.js";
import { settle } from "./settling.js";
import { ownTokens } from "./submits.js";
import { localise } from "./times.js";

const TIME_TO_READ = 4000;

const dock = document.getElementById("dock");
const log = document.getElementById("log");
const unfold = document.getElementById("unfold");
let shown = log.lastElementChild;
let isFollowing = true;
let reading;

const isFolded = () => unfold.offsetParent && !dock.classList.contains("unfolded");

function show(entry) {
  if (entry !== shown) dock.classList.remove("whole");
  shown = entry;
  dock.style.setProperty("--shown", `${entry.offsetHeight}px`);
  // Someone reading back through the open log is left in peace.
  if (isFolded()) log.scrollTop = entry.offsetTop;
  else if (isFollowing) log.scrollTop = log.scrollHeight;
}

function moveOn() {
  reading = null;
  if (shown !== log.lastElementChild) show(log.lastElementChild);
}

export function append(html) {
  log.insertAdjacentHTML("beforeend", html);
  const entry = log.lastElementChild;
  entry.classList.add("fresh");
  announce(entry);
  htmx.process(entry);
  localise(entry);
  noteMarks(entry);
  if (entry.querySelector(".undo.again")) settle(entry, 800);
  const isOwn = ownTokens.has(entry.dataset.token);
  if (isOwn) {
    isFollowing = true;
    clearTimeout(reading);
    reading = setTimeout(moveOn, TIME_TO_READ);
  }
  if (isOwn || !reading || !isFolded()) show(entry);
  if (isOwn && entry.querySelector(".why")) dock.classList.add("whole");
  return entry;
}

// One's own roll has the room that it needs, until one goes back to the page.
for (const type of ["click", "keydown", "touchmove", "wheel"]) {
  const page = document.querySelector(".page");
  page.addEventListener(type, () => dock.classList.remove("whole"), { passive: true });
}

log.addEventListener("scroll", () => {
  isFollowing = isFolded() || log.scrollHeight - log.scrollTop - log.clientHeight < 60;
});

unfold.addEventListener("click", () => {
  unfold.setAttribute("aria-expanded", dock.classList.toggle("unfolded"));
  show(log.lastElementChild);
});
new ResizeObserver(() => show(shown)).observe(log);
