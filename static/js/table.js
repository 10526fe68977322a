// Everything that a page with the log on it needs.

import "./composer.js";
import "./drawer.js";
import "./morph.js";
import "./orphans.js";
import "./printing.js";
import "./shortcuts.js";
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
// It may have gone by way of the drawer, which asked for real dice.
document.addEventListener("htmx:afterRequest", ({ detail: { elt, xhr } }) => {
  if (!elt.matches("form.stack") || xhr.status !== 204) return;
  const goesTo = (form) => form.getAttribute("hx-post");
  for (const form of live.querySelectorAll("form.stack")) {
    if (form !== elt && !(elt.matches("[data-passing]") && goesTo(form) === goesTo(elt))) continue;
    form.reset();
    delete form.dataset.keep;
    redraw();
  }
});

// What to do next comes into view: the next step of guided creation, or a new life after a death.
const currentStep = () => live.querySelector("[aria-current=step], #onward, #successors")?.id;
let step = currentStep();
live.addEventListener("htmx:afterSwap", () => {
  if (currentStep() === step) return;
  step = currentStep();
  document.getElementById(step)?.scrollIntoView({ block: "start" });
});

document.addEventListener("DOMContentLoaded", () => {
  document.querySelector(".unready").classList.remove("unready");
  document.querySelector("#screens [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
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
    // The seat has gone or changed rank, so this page may no longer be theirs to see.
    location.assign(new URL("..", new URL(log.dataset.stream, location)));
  },
});
