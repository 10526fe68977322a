// Telling the player why something did not happen: beside its field if that is in view.

import { hasReceipt, isUnanswered } from "./receipts.js";

const notice = document.getElementById("notice");
let noticeTimer;

const isPlainText = (xhr) => xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
const isOutage = (xhr) => xhr.status === 503 && isPlainText(xhr);

function complaintOf(xhr) {
  if (!xhr.status) return "No answer from the server.";
  if (xhr.status < 400) return "";
  if (isPlainText(xhr)) return xhr.responseText;
  if (xhr.status === 422) return ""; // The form has come back with its own messages.
  return `The server could not do that (error ${xhr.status}). Try again, or reload the page.`;
}

export const hasFailed = (xhr) => Boolean(complaintOf(xhr));

export function complain(element, message) {
  const slot =
    element.querySelector("[data-complaint]") ??
    element.closest("dialog")?.querySelector(":scope > [data-complaint]");
  if (slot) slot.textContent = message;
  if (!message) return;
  if (slot?.offsetParent) return slot.scrollIntoView({ block: "nearest" });
  notice.textContent = element.matches("form") ? `Not saved. ${message}` : message;
  notice.hidden = false;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (notice.hidden = true), 8000);
}

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (isPlainText(detail.xhr)) detail.shouldSwap = false;
});

document.addEventListener("htmx:afterRequest", ({ detail: { xhr, requestConfig } }) => {
  if (requestConfig.elt.matches("[hx-swap=morph], [data-quiet]")) return;
  // Its receipt says whether it got through, but only the server can say why not.
  if (hasReceipt(requestConfig) && isUnanswered(xhr) && !isOutage(xhr)) return;
  const field = requestConfig.elt.querySelector(":scope[data-in-place] > :is([type=text], textarea)");
  const willRetry = !xhr.status && field?.isConnected;
  // An edit in a closed drawer is listed as not saved, for just as long as that is true.
  if (willRetry && field.closest("dialog:not([open])")) return;
  complain(requestConfig.elt, complaintOf(xhr) + (willRetry ? " It will be saved once it is back." : ""));
});

notice.addEventListener("click", () => (notice.hidden = true));
