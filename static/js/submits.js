// What every submit carries, so that it happens exactly once.

import "./complaints.js";
import { usesRealDice } from "./real-dice.js";

const RETRY_WINDOW = 15_000;

const csrfToken = document.querySelector("meta[name=csrf-token]").content;
const sight = document.getElementById("sight");
const unanswered = new Map();
export const ownTokens = new Set();

// `crypto.randomUUID` needs HTTPS, which phones on a LAN do not have.
function newToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function forget(token) {
  for (const [request, kept] of unanswered) if (kept === token) unanswered.delete(request);
}

// Once its entry has been in the log for a while, the same tap again is meant as a new move.
export function arrived(token) {
  if (ownTokens.has(token)) setTimeout(forget, RETRY_WINDOW, token);
}

// Sending the same thing again, before any answer has come, is a retry and keeps its token.
document.addEventListener("htmx:configRequest", (event) => {
  const { verb, path, headers, formData } = event.detail;
  if (verb !== "post" || event.defaultPrevented) return;
  headers["X-CSRFToken"] = csrfToken;
  if (!formData.has("sight")) formData.set("sight", sight.value);
  if (formData.has("token")) return;
  if (usesRealDice() && !formData.has("faces")) formData.set("faces", "");
  // Each tap of a button that is made for tapping again counts, answered or not.
  const tap = event.detail.elt.matches('[hx-sync="this:queue all"]') && newToken();
  const request = JSON.stringify([path, tap, ...formData]);
  if (!unanswered.has(request)) unanswered.set(request, newToken());
  formData.set("token", unanswered.get(request));
  ownTokens.add(unanswered.get(request));
});

document.addEventListener("htmx:afterRequest", ({ detail: { xhr, requestConfig } }) => {
  if (xhr.status && xhr.status < 500) forget(requestConfig.formData.get("token"));
});

// A secret must not become public in a reloaded page or a new tab. Each tab keeps its own choice,
// and a new one starts on the latest.
const sightKey = `sight ${document.getElementById("log").dataset.stream}`;
sight.value = sessionStorage.getItem(sightKey) ?? localStorage.getItem(sightKey) ?? sight.value;
sessionStorage.setItem(sightKey, sight.value);
sight.addEventListener("change", () => {
  for (const storage of [sessionStorage, localStorage]) storage.setItem(sightKey, sight.value);
});
