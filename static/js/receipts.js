// A submit that got no answer: finding out whether it got through, and saying so.

import { forgetDraft } from "./unsaved.js";

const ASK_EVERY = 2000;
const TIME_TO_READ = 8000;

const list = document.getElementById("receipts");
const drawer = document.getElementById("drawer");
const doubts = new Map();

function tell(token, sentence, { canResend = false } = {}) {
  const { line, source, name } = doubts.get(token);
  const text = sentence(`“${name}”`);
  line.querySelector("p").textContent = text;
  line.querySelector("[data-again]").hidden = !canResend;
  // An open drawer covers the log.
  if (drawer.contains(source)) drawer.querySelector(":scope > .error").textContent = text;
}

function dismiss(token) {
  clearTimeout(doubts.get(token)?.timer);
  doubts.get(token)?.line.remove();
  doubts.delete(token);
}

export function gotThrough(token, seq) {
  const doubt = doubts.get(token);
  if (!doubt || doubt.isSettled) return;
  doubt.isSettled = true;
  clearTimeout(doubt.timer);
  tell(token, (name) => `${name} got through: it is entry ${seq}.`);
  forgetDraft(doubt.source);
  doubt.source.dispatchEvent(new CustomEvent("got-through", { bubbles: true, detail: doubt.values }));
  doubt.timer = setTimeout(dismiss, TIME_TO_READ, token);
}

async function ask(token) {
  const answer = await fetch(list.dataset.url.replace("TOKEN", token))
    .then((response) => (response.ok ? response.json() : null))
    .catch(() => null);
  const doubt = doubts.get(token);
  if (!doubt || doubt.isSettled) return;
  if (!answer) doubt.timer = setTimeout(ask, ASK_EVERY, token);
  else if (answer.seq) gotThrough(token, answer.seq);
  else tell(token, (name) => `${name} did not get through.`, { canResend: true });
}

function nameOf(source, values) {
  const button = source.matches("button") ? source : source.querySelector("button");
  const label = button?.querySelector(".name, bdi")?.textContent ?? button?.ariaLabel;
  const name = label ?? values.get("dice") ?? values.get("words") ?? button?.innerText ?? "That";
  return name.length > 40 ? `${name.slice(0, 39)}…` : name.trim();
}

function doubt({ elt: source, path, formData: values }, wasOffline) {
  const token = values.get("token");
  dismiss(token);
  const line = document.getElementById("receipt").content.firstElementChild.cloneNode(true);
  line.querySelector("[data-dismiss]").addEventListener("click", () => dismiss(token));
  line.querySelector("[data-again]").addEventListener("click", () => {
    htmx.ajax("post", path, { source: source.isConnected ? source : list, values }).catch(() => {});
  });
  list.append(line);
  doubts.set(token, { line, source, values, name: nameOf(source, values) });
  if (wasOffline) tell(token, (name) => `You are offline: ${name} did not get through.`);
  else tell(token, (name) => `No answer. It is not yet known whether ${name} got through.`);
  ask(token);
}

// Only what would make an entry has a receipt. A field that fails keeps its text instead.
export const hasReceipt = ({ verb, elt }) => verb === "post" && !elt.matches("[data-in-place], [hx-target]");
export const isUnanswered = (xhr) => !xhr.status || xhr.status >= 500;

document.addEventListener("htmx:beforeSend", ({ detail }) => {
  detail.requestConfig.wasOffline = !navigator.onLine;
});

document.addEventListener("htmx:afterRequest", ({ detail: { xhr, requestConfig } }) => {
  if (!hasReceipt(requestConfig)) return;
  const token = requestConfig.formData.get("token");
  if (isUnanswered(xhr)) doubt(requestConfig, requestConfig.wasOffline);
  else if (doubts.has(token) && xhr.status < 300) ask(token);
  else dismiss(token);
});
