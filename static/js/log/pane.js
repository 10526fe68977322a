// This module sizes and scrolls the log. On a phone it collapses to the newest entry, but the
// player's own entry stays for a few seconds first.

import { byId, log } from "../shared.js";

const TIME_TO_READ = 4000;

const pane = byId("log-pane");
const expandButton = byId("expand-log");
let shownEntry = log.lastElementChild;
let isFollowing = true;
let readingTimer;

const isCollapsed = () => expandButton.offsetParent && !pane.classList.contains("expanded");

function show(entry) {
  if (entry !== shownEntry) pane.classList.remove("full-entry");
  shownEntry = entry;
  pane.style.setProperty("--entry-height", `${entry.offsetHeight}px`);
  // The expanded log does not scroll while someone is reading earlier entries.
  if (isCollapsed()) log.scrollTop = entry.offsetTop;
  else if (isFollowing) log.scrollTop = log.scrollHeight;
}

function showNewest() {
  readingTimer = null;
  if (shownEntry !== log.lastElementChild) show(log.lastElementChild);
}

export function showNewEntry(entry, { isOwn }) {
  if (isOwn) {
    isFollowing = true;
    clearTimeout(readingTimer);
    readingTimer = setTimeout(showNewest, TIME_TO_READ);
  }
  if (isOwn || !readingTimer || !isCollapsed()) show(entry);
  if (isOwn && entry.querySelector(".side-link")) pane.classList.add("full-entry");
}

// The player's own roll, which has a link to its rule, is shown in full until they use the page again.
for (const type of ["click", "keydown", "touchmove", "wheel"]) {
  document.querySelector(".page").addEventListener(type, () => pane.classList.remove("full-entry"), { passive: true });
}

log.addEventListener("scroll", () => {
  isFollowing = isCollapsed() || log.scrollHeight - log.scrollTop - log.clientHeight < 60;
});

expandButton.addEventListener("click", () => {
  expandButton.setAttribute("aria-expanded", pane.classList.toggle("expanded"));
  show(log.lastElementChild);
});
new ResizeObserver(() => show(shownEntry)).observe(log);
