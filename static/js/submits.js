// What every submit carries, and what the player is told when one fails.

const csrfToken = document.querySelector("meta[name=csrf-token]").content;
const notice = document.getElementById("notice");
const unanswered = new WeakMap();
let noticeTimer;

const typedIn = (form) => form.querySelector("input:not([type=hidden]), textarea, select");
const isEdited = (field) => "defaultValue" in field && field.value !== field.defaultValue;

// `crypto.randomUUID` needs HTTPS, which phones on a LAN do not have.
function newToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

// Sending the same thing again, before any answer has come, is a retry and keeps its token.
function tokenFor(element, request) {
  if (unanswered.get(element)?.request !== request) {
    unanswered.set(element, { request, token: newToken() });
  }
  return unanswered.get(element).token;
}

document.addEventListener("htmx:configRequest", (event) => {
  const { elt, verb, path, headers, formData } = event.detail;
  if (verb !== "post") return;
  if ("composer" in elt.dataset) {
    if (!typedIn(elt).value.trim()) return event.preventDefault();
    typedIn(elt).value = "";
  }
  headers["X-CSRFToken"] = csrfToken;
  formData.set("sight", document.getElementById("sight").value);
  formData.set("token", tokenFor(elt, JSON.stringify([path, ...formData])));
});

const isPlainText = (xhr) => xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (isPlainText(detail.xhr)) detail.shouldSwap = false;
});

document.addEventListener("htmx:afterRequest", ({ detail: { xhr, requestConfig } }) => {
  const { elt, formData } = requestConfig;
  if (elt.id === "live") return;
  if (xhr.status && xhr.status < 500) unanswered.delete(elt);
  const complaint = complaintOf(xhr);
  complain(elt, complaint);
  if (!elt.matches("[data-composer], [data-in-place]")) return;
  const field = typedIn(elt);
  const sent = formData.get(field.name);
  field.setAttribute("aria-invalid", Boolean(complaint));
  if ("composer" in elt.dataset) {
    if (complaint && !field.value) field.value = sent;
  } else if (!complaint && field.matches("[type=text], textarea")) {
    field.defaultValue = sent;
    // The server may have tidied what was typed, or a redraw passed the field by.
    htmx.trigger("#live", "redraw");
  }
});

function complaintOf(xhr) {
  if (!xhr.status) return "No answer from the server. Try again: it will not happen twice.";
  if (xhr.status < 400) return "";
  if (isPlainText(xhr)) return xhr.responseText;
  if (xhr.status === 422) return ""; // The form has come back with its own messages.
  return `The server could not do that (error ${xhr.status}). Try again, or reload the page.`;
}

function complain(element, message) {
  const slot =
    element.querySelector("[data-complaint]") ??
    element.closest("dialog")?.querySelector(":scope > [data-complaint]");
  if (slot) slot.textContent = message;
  if (!message) return;
  if (slot?.offsetParent) return slot.scrollIntoView({ block: "nearest" });
  notice.textContent = message;
  notice.hidden = false;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (notice.hidden = true), 8000);
}

notice.addEventListener("click", () => (notice.hidden = true));

// Typing the old value back takes the complaint away, though there is nothing to send.
document.addEventListener("input", ({ target }) => {
  if (target.matches("[data-composer] *, [data-in-place] *") && !isEdited(target)) {
    target.removeAttribute("aria-invalid");
    complain(target.form, "");
  }
});

function unsavedForms() {
  const forms = [...document.querySelectorAll("#live [data-in-place], dialog[open] [data-in-place]")];
  return forms.filter((form) => isEdited(typedIn(form)));
}

// A phone may never come back from another app, so a half-written field is saved on the way out.
document.addEventListener("visibilitychange", () => {
  if (document.hidden) unsavedForms().forEach((form) => htmx.trigger(form, "submit"));
});

addEventListener("beforeunload", (event) => {
  const notes = unsavedForms().filter((form) => form.querySelector("textarea"));
  notes.forEach((form) => htmx.trigger(form, "submit"));
  if (notes.length) event.preventDefault();
});
