// Fields that save themselves. A field's default value is what the server last said it was.

import { complain, hasFailed } from "./complaints.js";

const TRY_AGAIN = 3000;
const TEXT = "[data-in-place] :is([type=text], textarea)";
const isEdited = (field) => field.value !== field.defaultValue;
const unsaved = () => [...document.querySelectorAll(TEXT)].filter(isEdited);
const save = (field) => field.offsetParent && htmx.trigger(field.form, "submit");
const redraw = (field) => htmx.trigger(field.closest("[hx-swap=morph]") ?? "#live", "redraw");

export function revert(field) {
  field.value = field.defaultValue;
  field.removeAttribute("aria-invalid");
  complain(field.form, "");
}

// Enter fires both a change and a submit, and "+10" must not be added twice.
document.addEventListener(
  "htmx:configRequest",
  (event) => {
    const field = "inPlace" in event.target.dataset && event.target.querySelector(TEXT);
    if (field && !isEdited(field)) event.preventDefault();
    // By this the server can tell whether someone else has rewritten the passage meanwhile.
    if (field && field.matches("textarea")) event.detail.formData.set(`${field.name}.was`, field.defaultValue);
  },
  { capture: true },
);

document.addEventListener("htmx:afterRequest", ({ detail: { xhr, requestConfig } }) => {
  const { elt, formData } = requestConfig;
  const field = "inPlace" in elt.dataset && elt.querySelector(TEXT);
  if (!field) return;
  field.setAttribute("aria-invalid", hasFailed(xhr));
  field.toggleAttribute("data-unanswered", !xhr.status);
  if (!xhr.status) setTimeout(() => field.value === formData.get(field.name) && save(field), TRY_AGAIN);
  if (!hasFailed(xhr)) field.defaultValue = formData.get(field.name);
  // The server may have tidied what was typed, or a redraw passed the field by.
  if (xhr.status) redraw(field);
});

// Redraws pass an edited field by, so one whose edit is given up may have fallen behind.
document.addEventListener("input", ({ target }) => {
  if (!target.matches(TEXT) || isEdited(target)) return;
  revert(target);
  target.addEventListener("blur", () => redraw(target), { once: true });
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key === "Escape" && target.matches(`input:is(${TEXT})`) && isEdited(target)) {
    event.preventDefault();
    revert(target);
    redraw(target);
  }
});

// A field that got no answer has no new change to report when it is left again.
document.addEventListener("focusout", ({ target }) => {
  if (target.matches(`:is(${TEXT})[data-unanswered]`)) save(target);
});

// A phone may never come back from another app, so a half-written field is saved on the way out.
document.addEventListener("visibilitychange", () => document.hidden && unsaved().forEach(save));

addEventListener("beforeunload", (event) => {
  const passages = unsaved().filter((field) => field.matches("textarea") && field.offsetParent);
  passages.forEach(save);
  if (passages.length) event.preventDefault();
});
