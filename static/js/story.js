// Tapping a number at the head of a sheet shows the entries that made it, just below.

const story = document.getElementById("story");
let anchor;

document.addEventListener("click", ({ target }) => {
  anchor = target.closest("[data-story] :is(input, .value)");
  if (!anchor) return;
  const url = anchor.closest("[data-story]").dataset.story;
  htmx.ajax("get", url, { source: story, target: story, swap: "innerHTML" }).catch(() => {});
});

story.addEventListener("htmx:afterSwap", () => {
  if (!anchor) return;
  story.togglePopover(true);
  const { left, width, bottom } = anchor.getBoundingClientRect();
  const furthest = document.documentElement.clientWidth - story.offsetWidth - 8;
  const centred = left + (width - story.offsetWidth) / 2;
  story.style.left = `${scrollX + Math.max(8, Math.min(centred, furthest))}px`;
  story.style.top = `${scrollY + bottom + 8}px`;
});

// Someone who starts typing over the number has no more use for it.
document.addEventListener("input", () => {
  anchor = null;
  story.togglePopover(false);
});
