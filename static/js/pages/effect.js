// This script sends an effect's pickers to the server as they change, which answers with the pickers
// that now apply, the sentence and any trial. It warns before an unsaved effect is left.

import { byId } from "../shared.js";

const TYPING_PAUSE = 250;

const [form, pickers] = [byId("effect-form"), byId("pickers")];
let timer;
let isUnsaved = Boolean(byId("was-refused").value);
let pressed = "";

// An answer that is on its way would put back what has just been changed.
function send(delay) {
  htmx.trigger(pickers, "htmx:abort");
  clearTimeout(timer);
  timer = setTimeout(() => htmx.trigger(pickers, "picked"), delay);
}

form.addEventListener("input", ({ target }) => {
  isUnsaved = true;
  send(target.matches("[type=text], textarea") ? TYPING_PAUSE : 0);
});

form.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-press]");
  if (!button) return;
  pressed = byId("pressed").value = button.dataset.press;
  isUnsaved ||= pressed !== "try";
  send(0);
});

function markFaults() {
  for (const field of form.querySelectorAll(".field :is(input, select, textarea)")) {
    field.setAttribute("aria-invalid", field.closest(".field").matches("[data-fault]"));
  }
}

pickers.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (!detail.successful) return;
  markFaults();
  const [verb, list] = pressed.split(" ");
  if (verb === "try") byId("trial")?.scrollIntoView({ block: "nearest" });
  if (verb === "add") {
    const added = form.elements.namedItem(list).value.split(" ").at(-1);
    byId(`group-${list}${added}-item`)?.querySelector("select").focus();
  }
  pressed = "";
});

markFaults();
document.addEventListener("DOMContentLoaded", () => form.querySelector("[aria-invalid=true]")?.focus());

form.addEventListener("submit", () => {
  clearTimeout(timer);
  htmx.trigger(pickers, "htmx:abort");
  isUnsaved = false;
});
form.addEventListener("click", ({ target }) => target.closest("a") && (isUnsaved = false));
addEventListener("beforeunload", (event) => isUnsaved && event.preventDefault());
