// Fields that save themselves. A field's default value is what the server last said it was.

import { complain, hasFailed } from "./complaints.js";
import { isUnanswered } from "./receipts.js";
import { forgetDraft, isInView } from "./unsaved.js";

const TRY_AGAIN = 3000;
const TEXT = "[data-in-place] :is([type=text], textarea)";
const isEdited = (field) => field.value !== field.defaultValue;
const unsaved = () => [...document.querySelectorAll(TEXT)].filter((field) => isEdited(field) && isInView(field));
const save = (field) => isInView(field) && htmx.trigger(field.form, "submit");
const redraw = (field) => htmx.trigger(field.closest("[hx-swap=morph]") ?? "#live", "redraw");
// For each form, a promise of whether its latest save succeeds.
const saves = new WeakMap();

export function revert(field) {
  field.value = field.defaultValue;
  field.removeAttribute("aria-invalid");
  complain(field.form, "");
  forgetDraft(field.form);
}

// As if by hand, so that the browser's own undo takes it back.
function retype(field, text) {
  field.select();
  document.execCommand(text ? "insertText" : "delete", false, text);
}

// Enter fires both a change and a submit, and "+10" must not be added twice.
document.addEventListener(
  "htmx:configRequest",
  (event) => {
    const field = "inPlace" in event.target.dataset && event.target.querySelector(TEXT);
    // A phone has no Escape key to take back a sign that was tapped by mistake.
    if (field && field.matches(".number:not(:focus)") && /^[+-]$/.test(field.value)) {
      revert(field);
      redraw(field);
    }
    if (field && !isEdited(field)) event.preventDefault();
    // By this the server can tell whether someone else has rewritten the passage meanwhile.
    if (field && field.matches("textarea")) event.detail.formData.set(`${field.name}.was`, field.defaultValue);
  },
  { capture: true },
);

document.addEventListener("htmx:beforeSend", ({ target, detail: { xhr } }) => {
  saves.set(target, new Promise((resolve) => xhr.addEventListener("loadend", () => resolve(!hasFailed(xhr)))));
});

document.addEventListener("htmx:afterRequest", ({ detail: { xhr, requestConfig } }) => {
  const { elt, formData } = requestConfig;
  const field = "inPlace" in elt.dataset && elt.querySelector(TEXT);
  if (!field) return;
  const isAsSent = () => field.value === formData.get(field.name);
  field.setAttribute("aria-invalid", hasFailed(xhr));
  field.toggleAttribute("data-unsent", isUnanswered(xhr));
  if (!xhr.status || xhr.status === 503) setTimeout(() => isAsSent() && save(field), TRY_AGAIN);
  if (!hasFailed(xhr)) field.defaultValue = formData.get(field.name);
  if (field.matches(".number") && isAsSent() && !isUnanswered(xhr)) {
    if (isInView(field)) forgetDraft(elt);
    if (field.matches(":focus") && !hasFailed(xhr)) field.select();
  }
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
  const { key, target, isComposing } = event;
  if (key === "Escape" && !isComposing && target.matches(TEXT) && isEdited(target)) {
    event.preventDefault();
    retype(target, target.defaultValue);
    revert(target);
    redraw(target);
  }
});

// A field that got no answer has no new change to report when it is left again.
document.addEventListener("focusout", ({ target }) => {
  if (target.matches(`:is(${TEXT})[data-unsent]`)) save(target);
});

// These leave the focus in the field. If it saved first, Undo would no longer be on the last entry.
document.addEventListener("mousedown", (event) => {
  const isTyping = document.activeElement.matches(TEXT);
  if (isTyping && event.target.closest(".undo, [data-sign]")) event.preventDefault();
});

// A link waits for what has just been typed, which its page or file should show.
const waited = new WeakSet();
document.addEventListener("click", async (event) => {
  const sign = event.target.dataset.sign;
  const field = sign && event.target.form.querySelector(TEXT);
  if (field) retype(field, sign + (isEdited(field) ? field.value.replace(/^[+-]/, "") : ""));

  const link = event.target.closest("a[href]:not([target], [href^='#'])");
  const fields = unsaved();
  if (!link || !fields.length || waited.delete(link) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  for (const each of fields) if (!each.form.matches(".htmx-request")) save(each);
  const isSaved = (await Promise.all(fields.map((each) => saves.get(each.form)))).every(Boolean);
  if (!isSaved && link.hasAttribute("download")) return;
  waited.add(link);
  link.click();
  waited.delete(link);
});

// A phone may never come back from another app, so a half-written field is saved on the way out.
document.addEventListener("visibilitychange", () => document.hidden && unsaved().forEach(save));
addEventListener("beforeunload", () => unsaved().filter((field) => field.matches("textarea")).forEach(save));
