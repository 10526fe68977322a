// These elements and helpers are shared by the scripts of a campaign's pages.

export const byId = (id) => document.getElementById(id);
export const live = byId("live");
export const log = byId("log");
export const drawer = byId("drawer");

export const cloneTemplate = (id) => byId(id).content.firstElementChild.cloneNode(true);
export const isInView = (element) => element?.isConnected && !element.closest("dialog:not([open])");
export const autosaveField = (form) => form.querySelector(":scope[data-in-place] :is([type=text], textarea)");

export const isPlainText = (xhr) => xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
// After no response or a server error, the move may or may not have been made.
export const isUnanswered = ({ status }) => !status || status >= 500;

export function afterRequest(handler) {
  document.addEventListener("htmx:afterRequest", ({ detail }) => handler(detail.xhr, detail.requestConfig));
}
