// This module runs the fields that save themselves. A field's `defaultValue` is the server's last value.

import { hasFailed, showError } from "../requests/errors.js";
import { afterRequest, autosaveField, isInView, isUnanswered, live } from "../shared.js";
import { discardDraft } from "./drafts.js";

const RETRY_DELAY = 3000;
const FIELD = "[data-in-place] :is([type=text], textarea)";

export const isEdited = (field) => field.value !== field.defaultValue;
const editedFields = () => [...document.querySelectorAll(FIELD)].filter((field) => isEdited(field) && isInView(field));
const save = (field) => isInView(field) && htmx.trigger(field.form, "submit");
const redraw = (field) => htmx.trigger(field.closest("[hx-swap=morph]") ?? live, "redraw");
const saves = new WeakMap(); // Each form has a promise of whether its latest save succeeds.

export function revert(field) {
  field.value = field.defaultValue;
  field.removeAttribute("aria-invalid");
  showError(field.form, "");
  discardDraft(field.form);
}

// Unlike setting `value`, `execCommand` keeps the browser's undo working.
function retype(field, text) {
  field.select();
  document.execCommand(text ? "insertText" : "delete", false, text);
}

function prepareSave(event) {
  const field = autosaveField(event.target);
  if (!field) return;
  // A lone sign is dropped, because a phone has no Escape key to cancel one tapped by mistake.
  if (field.matches(".number:not(:focus)") && /^[+-]$/.test(field.value)) {
    revert(field);
    redraw(field);
  }
  // Enter fires both `change` and `submit`, and "+10" must not be added twice.
  if (!isEdited(field)) event.preventDefault();
  // The old text lets the server detect that someone else has edited it meanwhile.
  if (field.matches("textarea")) event.detail.formData.set(`${field.name}.was`, field.defaultValue);
}
document.addEventListener("htmx:configRequest", prepareSave, { capture: true });

document.addEventListener("htmx:beforeSend", ({ target, detail: { xhr } }) => {
  saves.set(target, new Promise((resolve) => xhr.addEventListener("loadend", () => resolve(!hasFailed(xhr)))));
});

afterRequest((xhr, { elt: form, formData }) => {
  const field = autosaveField(form);
  if (!field) return;
  const isAsSent = () => field.value === formData.get(field.name);
  field.setAttribute("aria-invalid", hasFailed(xhr));
  field.toggleAttribute("data-unsent", isUnanswered(xhr));
  if (!xhr.status || xhr.status === 503) setTimeout(() => isAsSent() && save(field), RETRY_DELAY);
  if (!hasFailed(xhr)) field.defaultValue = formData.get(field.name);
  if (field.matches(".number") && isAsSent() && !isUnanswered(xhr)) {
    if (isInView(field)) discardDraft(form);
    if (field.matches(":focus") && !hasFailed(xhr)) field.select();
  }
  // The server may have normalised the value, or an earlier redraw may have skipped the field.
  if (xhr.status) redraw(field);
});

// Redraws skip an edited field, so it may be out of date when its edit is abandoned.
document.addEventListener("input", ({ target }) => {
  if (!target.matches(FIELD) || isEdited(target)) return;
  revert(target);
  target.addEventListener("blur", () => redraw(target), { once: true });
});

document.addEventListener("keydown", (event) => {
  const { key, target, isComposing } = event;
  if (key !== "Escape" || isComposing || !target.matches(FIELD) || !isEdited(target)) return;
  event.preventDefault();
  retype(target, target.defaultValue);
  revert(target);
  redraw(target);
});

// A field whose save got no response fires no second `change`, so leaving it saves it again.
document.addEventListener("focusout", ({ target }) => target.matches(`${FIELD}[data-unsent]`) && save(target));

// Undo and the sign buttons leave the focus in the field. If it saved first, Undo would miss the last entry.
document.addEventListener("mousedown", (event) => {
  if (document.activeElement.matches(FIELD) && event.target.closest(".undo, [data-sign]")) event.preventDefault();
});

document.addEventListener("click", ({ target }) => {
  const field = target.dataset.sign && autosaveField(target.form);
  if (field) retype(field, target.dataset.sign + (isEdited(field) ? field.value.replace(/^[+-]/, "") : ""));
});

// A link waits until edited fields are saved, so that its page or file includes them.
let resumedLink;
document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[href]:not([target], [href^='#'])");
  const fields = editedFields();
  if (!link || !fields.length || link === resumedLink || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  for (const field of fields) if (!field.form.matches(".htmx-request")) save(field);
  const isSaved = (await Promise.all(fields.map((field) => saves.get(field.form)))).every(Boolean);
  if (!isSaved && link.hasAttribute("download")) return;
  resumedLink = link;
  link.click();
  resumedLink = null;
});

// A phone may discard a page in the background, so edited fields are saved when it is hidden.
document.addEventListener("visibilitychange", () => document.hidden && editedFields().forEach(save));
addEventListener("beforeunload", () => editedFields().filter((field) => field.matches("textarea")).forEach(save));
