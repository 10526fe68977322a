// Everything that a page with the log on it needs.

import "./composer.js";
import "./drawer.js";
import "./morph.js";
import "./story.js";
import "./turns.js";
import { gotThrough } from "./receipts.js";
import { append } from "./dock.js";
import { follow } from "./stream.js";
import { arrived } from "./submits.js";

const log = document.getElementById("log");
const live = document.getElementById("live");
let redrawing;

function redraw(delay = 0) {
  clearTimeout(redrawing);
  redrawing = setTimeout(() => {
    const parts = document.querySelectorAll("#live, dialog[open] [hx-swap=morph]");
    parts.forEach((part) => htmx.trigger(part, "redraw"));
  }, delay);
}

// A redraw that fails would leave the page behind its log, so it is tried until it lands.
live.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.elt === live && !detail.successful) redraw(2000);
});

// A form that stays on the page is emptied once it has gone through, and may be redrawn again.
live.addEventListener("htmx:afterRequest", ({ detail: { elt, xhr } }) => {
  if (!elt.matches("form.stack") || xhr.status !== 204) return;
  elt.reset();
  delete elt.dataset.keep;
  redraw();
});

// In guided creation, the next step comes into view as the last one is done.
const currentStep = () => live.querySelector("[aria-current=step], #onward")?.id;
let step = currentStep();
live.addEventListener("htmx:afterSwap", () => {
  if (currentStep() === step) return;
  step = currentStep();
  document.getElementById(step)?.scrollIntoView({ block: "start" });
});

document.addEventListener("DOMContentLoaded", () => {
  document.querySelector(".unready").classList.remove("unready");
});

follow(log.dataset.stream, Number(log.dataset.cursor), {
  entry(html) {
    const entry = append(html);
    arrived(entry.dataset.token);
    gotThrough(entry.dataset.token, entry.dataset.seq);
    if ("redraw" in entry.dataset) redraw();
  },
  connected(isConnected) {
    document.getElementById("offline").hidden = isConnected;
  },
  gone() {
    location.reload();
  },
});
