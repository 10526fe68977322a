// This module runs the GM's search box, which is a combobox: the focus stays in the field, and the
// arrow keys move through the results.

import { byId } from "../shared.js";

const TYPING_PAUSE = 80;
const [finder, field, results, opener] = ["finder", "find", "find-results", "open-search"].map(byId);
const options = () => [...results.querySelectorAll("[role=option]")];
const selected = () => results.querySelector("[aria-selected=true]");
let timer, request, shownFor, cameFrom;
let choosesOnArrival = false;

function select(chosen) {
  for (const option of options()) option.setAttribute("aria-selected", option === chosen);
  if (chosen) field.setAttribute("aria-activedescendant", chosen.id);
  else field.removeAttribute("aria-activedescendant");
  chosen?.scrollIntoView({ block: "nearest" });
}

function show(typed) {
  const found = options();
  found.forEach((option, place) => (option.id = `find-option-${place}`));
  htmx.process(results);
  shownFor = typed;
  results.hidden = false;
  field.setAttribute("aria-expanded", found.length > 0);
  byId("find-status").textContent = found.length ? `${found.length} found` : results.firstElementChild.textContent;
  select(found[0]);
  if (choosesOnArrival) found[0]?.click();
  choosesOnArrival = false;
}

function stopLooking() {
  clearTimeout(timer);
  request?.abort();
}

async function look() {
  stopLooking();
  const [typed, { signal }] = [field.value, (request = new AbortController())];
  try {
    const response = await fetch(`${field.dataset.url}?${new URLSearchParams({ q: typed })}`, { signal });
    if (!response.ok) throw new Error(response.statusText);
    results.innerHTML = await response.text();
    show(typed);
  } catch {
    if (signal.aborted) return;
    results.innerHTML = '<p class="error">The server did not answer. Press Enter to try again.</p>';
    show(null);
  }
}

function open() {
  if (!finder.contains(document.activeElement)) cameFrom = document.activeElement;
  finder.classList.add("is-open");
  field.focus();
  field.select();
}

function close() {
  stopLooking();
  choosesOnArrival = false;
  shownFor = null;
  results.hidden = true;
  finder.classList.remove("is-open");
  field.setAttribute("aria-expanded", false);
  select(null);
}

// A drawer gives the focus back to whatever had it, so it goes back to where the search began.
function leave() {
  field.value = "";
  field.blur();
  close();
  cameFrom?.focus({ preventScroll: true });
  cameFrom = null;
}

field.addEventListener("focus", look);
field.addEventListener("input", () => {
  stopLooking();
  choosesOnArrival = false;
  timer = setTimeout(look, TYPING_PAUSE);
});

field.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.isComposing || !(step || ["Enter", "Escape"].includes(event.key))) return;
  event.preventDefault();
  if (step) {
    const found = options();
    select(found.at((found.indexOf(selected()) + step) % found.length));
  } else if (event.key === "Escape") {
    leave();
  } else if (shownFor === field.value) {
    selected()?.click();
  } else {
    // The results on show are for something else, so Enter waits for the right ones.
    choosesOnArrival = true;
    look();
  }
});

// The field keeps the focus through a press on the results, or they would close under it.
for (const part of [results, byId("close-search")]) part.addEventListener("mousedown", (event) => event.preventDefault());
results.addEventListener("click", ({ target }) => target.closest("[role=option]") && leave());
results.addEventListener("mousemove", ({ target }) => {
  const option = target.closest("[role=option]");
  if (option && option !== selected()) select(option);
});

// A phone's keyboard takes the focus with it when it is put away, and the results should stay.
finder.addEventListener("focusout", ({ relatedTarget }) => relatedTarget && !finder.contains(relatedTarget) && close());
document.addEventListener("pointerdown", ({ target }) => finder.contains(target) || close());
opener.addEventListener("click", open);
byId("close-search").addEventListener("click", leave);

document.addEventListener("keydown", (event) => {
  const isChord = (event.ctrlKey || event.metaKey) && !event.altKey && !event.shiftKey && event.key?.toLowerCase() === "k";
  if (!isChord || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  open();
});
