// Typed text is kept as a draft until the server has it. While its form is out of view, a draft is
// listed to be copied or discarded. It goes back into the form if that returns.

const TRY_AGAIN = 3000;
const FORMS = "form[hx-post]";
const WORDS = "[type=text]:not(.number), textarea, [data-in-place] .number";
const OPENED_ON = "form.opened";

const list = document.getElementById("unsaved");
const drawer = document.getElementById("drawer");
const storageKey = `unsaved ${document.getElementById("log").dataset.seat}`;
const drafts = new Map(JSON.parse(sessionStorage.getItem(storageKey)));
// By a draft's key: the form that holds it, and its line in the list.
const holders = new Map();
const lines = new Map();
const sending = new Set();

const keyOf = (form) => [form.getAttribute("hx-post"), form.elements.subject?.value, form.dataset.inPlace].join();
export const isInView = (form) => form?.isConnected && !form.closest("dialog:not([open])");
const fieldsOf = (form, name) => [...form.elements].filter((field) => field.name === name);

function put(key, draft) {
  if (draft) drafts.set(key, draft);
  else drafts.delete(key);
  queueMicrotask(update);
  sessionStorage.setItem(storageKey, JSON.stringify([...drafts]));
}

export const forgetDraft = (form) => form.matches(FORMS) && put(keyOf(form), null);
export const keepText = (title, text) => put(`${title} ${text}`, { title, text });

function titleOf(form) {
  const heading = form.closest("dialog, section, li")?.querySelector("h2")?.textContent;
  const label = form.dataset.inPlace && form.querySelector("label").textContent;
  return [...new Set([heading, label].filter(Boolean))].join(": ");
}

// A draft has the values of the fields that were touched, and what they held before.
document.addEventListener("input", ({ target: { form, name, defaultValue } }) => {
  if (!form?.matches(FORMS) || form.matches("[data-passing]")) return;
  const [key, sent] = [keyOf(form), new FormData(form)];
  form.touched ??= new Set();
  const values = Object.fromEntries([...form.touched.add(name)].map((each) => [each, sent.getAll(each)]));
  const isInPlace = "inPlace" in form.dataset;
  const words = [...form.querySelectorAll(WORDS)].filter(
    (field) => field.name in values && (isInPlace ? field.value !== field.defaultValue : field.value.trim()),
  );
  const text = words.map((field) => field.value).join("\n");
  holders.set(key, form);
  put(key, words.length && { title: titleOf(form), text, values, was: isInPlace ? defaultValue : sent.get(OPENED_ON) });
});

function refill(form, { values, was, reason }) {
  form.touched = new Set(Object.keys(values));
  for (const [name, chosen] of Object.entries(values)) {
    for (const field of fieldsOf(form, name)) {
      if (field.matches("[type=checkbox], [type=radio]")) field.checked = chosen.includes(field.value);
      else field.value = chosen[0] ?? "";
    }
  }
  // By what the fields held before, the server can tell whether someone else has changed them since.
  const [opened] = fieldsOf(form, OPENED_ON);
  if (opened && was) {
    const before = Object.entries(JSON.parse(was)).filter(([name]) => name in values);
    opened.value = JSON.stringify({ ...JSON.parse(opened.value), ...Object.fromEntries(before) });
  }
  const [field] = fieldsOf(form, form.dataset.inPlace);
  if (field) {
    field.defaultValue = was;
    field.toggleAttribute("data-unsent", true);
    form.querySelector("[data-complaint]").textContent = `Not saved yet. ${reason ?? ""}`;
  }
  form.dispatchEvent(new Event("refilled", { bubbles: true }));
}

// A field that saves itself leaves its request in the draft, token and all, until it is answered.
document.addEventListener("htmx:beforeSend", ({ target, detail: { xhr, requestConfig } }) => {
  if (!target.matches(FORMS)) return;
  const [key, { path, headers, formData }] = [keyOf(target), requestConfig];
  const draft = drafts.get(key);
  if (!draft) return;
  const isInPlace = "inPlace" in target.dataset;
  if (isInPlace) put(key, Object.assign(draft, { request: { path, headers, values: [...formData] } }));
  sending.add(key);
  xhr.addEventListener("loadend", () => {
    answered(key, draft, xhr.status, xhr.getResponseHeader("Content-Type"), xhr.responseText);
  });
});

function answered(key, draft, status, type, text) {
  const isRefused = status >= 400 && status < 500;
  if (status && status < 500) sending.delete(key);
  else setTimeout(() => (sending.delete(key), update()), draft.request ? TRY_AGAIN : 0);
  const newest = drafts.get(key);
  if (status && status < 300) {
    // What was typed meanwhile into a field that saves itself is still to be saved.
    put(key, newest !== draft && draft.request && newest && { ...newest, was: draft.text });
  } else if (newest === draft && isRefused) {
    put(key, { ...draft, request: null, reason: type?.startsWith("text/plain") ? text : "" });
  } else if (newest === draft) {
    put(key, Object.assign(draft, { isLate: true }));
  }
}

async function resend(key, draft) {
  const { path, headers, values } = draft.request;
  sending.add(key);
  const sent = { method: "POST", headers, body: new URLSearchParams(values), signal: AbortSignal.timeout(15_000) };
  try {
    const response = await fetch(path, sent);
    answered(key, draft, response.status, response.headers.get("Content-Type"), await response.text());
    htmx.trigger("#live", "redraw");
  } catch {
    answered(key, draft, 0);
  }
}

function lineFor(key, { title, text }) {
  const line = document.getElementById("unsaved-text").content.firstElementChild.cloneNode(true);
  const box = line.querySelector("textarea");
  line.querySelector("[data-copy]").dataset.copy = box.id = `unsaved-${Math.random()}`;
  line.querySelector("bdi").textContent = title;
  box.value = text;
  line.querySelector("[data-discard]").addEventListener("click", () => {
    holders.get(key)?.reset();
    put(key, null);
  });
  list.append(line);
  // An open drawer covers the rest of the page.
  if (drawer.open) drawer.append(list);
  if (drawer.open) line.scrollIntoView({ block: "nearest" });
  return line;
}

function isToBeListed(key, draft) {
  if (isInView(holders.get(key))) return false;
  if (draft.request) {
    if (!sending.has(key)) resend(key, draft);
    return draft.isLate;
  }
  const form = [...document.querySelectorAll(FORMS)].find((each) => keyOf(each) === key && isInView(each));
  // The form that asks for real dice carries the text along.
  if (form && !form.matches("[data-passing]")) {
    holders.set(key, form);
    refill(form, draft);
  }
  return !form && !sending.has(key);
}

function update() {
  if (!drawer.open && drawer.contains(list)) document.getElementById("receipts").before(list);
  const listed = new Map([...drafts].filter(([key, draft]) => isToBeListed(key, draft)));
  for (const [key, line] of lines) if (!listed.has(key) && lines.delete(key)) line.remove();
  for (const [key, draft] of listed) {
    if (!lines.has(key)) lines.set(key, lineFor(key, draft));
    const note = lines.get(key).querySelector("small");
    const why = draft.request ? "It will be saved once the server answers." : (draft.reason ?? "");
    if (note.textContent !== why) note.textContent = why;
  }
}

const observer = new MutationObserver(() => (drafts.size || drawer.contains(list)) && update());
observer.observe(document.getElementById("live"), { childList: true, subtree: true });
observer.observe(drawer, { childList: true, subtree: true, attributeFilter: ["open"] });
document.addEventListener("DOMContentLoaded", update);

// Drafts go along to the campaign's other pages, but would not outlast the tab.
let movedOnAt = -Infinity;
const moveOn = () => (movedOnAt = performance.now());
document.addEventListener("click", ({ target }) => target.closest("a[href]") && moveOn());
document.addEventListener("htmx:beforeOnLoad", ({ detail }) => detail.xhr.getResponseHeader("HX-Redirect") && moveOn());
addEventListener("beforeunload", (event) => {
  if (drafts.size && performance.now() - movedOnAt > 1000) event.preventDefault();
});
