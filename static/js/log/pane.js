// This module keeps the log scrolled to its newest entry, unless someone is reading earlier ones.

import { log } from "../shared.js";

let isFollowing = true;

function follow() {
  if (isFollowing) log.scrollTop = log.scrollHeight;
}

export function showNewEntry(entry, { isOwn }) {
  isFollowing ||= isOwn;
  follow();
}

log.addEventListener("scroll", () => (isFollowing = log.scrollHeight - log.scrollTop - log.clientHeight < 60));
new ResizeObserver(follow).observe(log);
