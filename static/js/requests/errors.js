// This module shows why a request failed: beside its form if that is visible, or else in a notice.

import { afterRequest, autosaveField, byId, isInView, isPlainText, isUnanswered } from "../shared.js";
import { isTracked } from "./delivery.js";

const notice = byId("notice");
let noticeTimer;

function errorMessage(xhr) {
  if (!xhr.status) return "No answer from the server.";
  if (xhr.status < 400) return "";
  if (isPlainText(xhr)) return xhr.responseText;
  if (xhr.status === 422) return ""; // The form has come back with its own messages.
  return `The server could not do that (error ${xhr.status}). Try again, or reload the page.`;
}

export const hasFailed = (xhr) => Boolean(errorMessage(xhr));

export function showError(element, message) {
  const slot = element.querySelector("[data-error]") ?? element.closest("dialog")?.querySelector(":scope > .error");
  if (slot) slot.textContent = message;
  if (!message) return;
  if (slot?.offsetParent) return slot.scrollIntoView({ block: "nearest" });
  notice.textContent = element.matches("form") ? `Not saved. ${message}` : message;
  notice.hidden = false;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (notice.hidden = true), 8000);
}

notice.addEventListener("click", () => (notice.hidden = true));

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (isPlainText(detail.xhr)) detail.shouldSwap = false;
});

afterRequest((xhr, request) => {
  if (request.elt.matches("[hx-swap=morph], [data-ignore-errors]")) return;
  // delivery.js reports an unanswered move, but the server's reason for an outage is shown too.
  const isOutage = xhr.status === 503 && isPlainText(xhr);
  if (isTracked(request) && isUnanswered(xhr) && !isOutage) return;
  const willRetry = !xhr.status && autosaveField(request.elt)?.isConnected;
  // drafts.js lists an edit in a closed drawer until it is saved.
  if (willRetry && !isInView(request.elt)) return;
  showError(request.elt, errorMessage(xhr) + (willRetry ? " It will be saved once it is back." : ""));
});
