// This script previews and saves a pack without leaving the page, so that the text, the caret and the
// browser's undo outlast any answer. What is typed is also kept as a draft until it is saved.

import { box, numberLines } from "../forms/numbered-lines.js";
import { byId } from "../shared.js";

const form = byId("pack-form");
const { was, file } = form.elements;
const draftKey = `pack ${location.pathname}${location.search}`;
const opened = { text: box.defaultValue, was: was.value };
const isUnsaved = () => box.value.trim() !== opened.text.trim() || "sent" in form.dataset;
let isSending = false;
let leftAt = -Infinity;

function keepDraft() {
  try {
    sessionStorage.removeItem(draftKey);
    if (isUnsaved()) sessionStorage.setItem(draftKey, JSON.stringify({ text: box.value, was: was.value }));
  } catch {
    // There is no room for it. The question before leaving the page still guards it.
  }
}

function fill(draft) {
  [box.value, was.value] = [draft.text, draft.was];
  byId("restored").hidden = draft === opened;
  numberLines();
  keepDraft();
}

function show(page, sent) {
  byId("review").replaceChildren(...page.getElementById("review").childNodes);
  // The server's text comes from a file, or has been tidied. Faults are numbered by its lines.
  const { value } = page.getElementById(box.id);
  if (box.value === sent && value.trimEnd() !== sent.trimEnd()) box.value = value;
  file.value = "";
  numberLines();
  keepDraft();
  byId("review").focus({ preventScroll: true });
  byId("review").scrollIntoView({ block: "start" });
}

async function send({ name, value }) {
  const [body, sent] = [new FormData(form), box.value];
  if (name) body.append(name, value);
  const response = await fetch(location.href, { method: "POST", body, signal: AbortSignal.timeout(120_000) });
  if (response.redirected) {
    sessionStorage.removeItem(draftKey);
    leftAt = performance.now();
    return location.assign(response.url);
  }
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (page.getElementById("review")) return show(page, sent);
  const cause = page.querySelector("h1")?.textContent ?? "The server refused it";
  byId("unsent").textContent = `${cause}. Your text is still here.`;
}

form.addEventListener("submit", async (event) => {
  const button = event.submitter ?? byId("preview");
  if (button.hasAttribute("formaction")) return (leftAt = performance.now());
  event.preventDefault();
  if (isSending) return;
  isSending = true;
  byId("unsent").textContent = "";
  button.classList.add("htmx-request");
  await send(button).catch(() => (byId("unsent").textContent = "The server did not answer. Your text is still here, so try again."));
  if (byId("unsent").textContent) byId("unsent").scrollIntoView({ block: "center" });
  button.classList.remove("htmx-request");
  isSending = false;
});

box.addEventListener("input", keepDraft);
box.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
  if (key === "Enter" && (ctrlKey || metaKey)) form.requestSubmit(byId("preview"));
});
file.addEventListener("change", () => file.validity.valid && file.value && form.requestSubmit(byId("preview")));
byId("restored").querySelector("button").addEventListener("click", () => fill(opened));
addEventListener("beforeunload", (event) => {
  if (isUnsaved() && performance.now() - leftAt > 1000) event.preventDefault();
});

const draft = JSON.parse(sessionStorage.getItem(draftKey));
if (draft && !isUnsaved() && draft.text.trim() !== opened.text.trim()) fill(draft);
