// The "morph" swap: bring the page into line with a fresh copy by the smallest changes, so that
// focus, scroll and whatever is being typed stay as they are.

import { keepingFocus } from "./focus.js";
import { revert } from "./in-place.js";
import { settlingNewButtons } from "./settling.js";

// Attributes that the page sets for itself.
const OWN = ["open", "tabindex", "data-settling"];

// A copy that was asked for before a field was saved knows nothing of it. Another will follow.
const askedAt = new WeakMap();
const savedAt = new WeakMap();
document.addEventListener("htmx:beforeSend", ({ target }) => {
  askedAt.set(target, performance.now());
  savedAt.set(target, Infinity);
});
document.addEventListener("htmx:afterRequest", ({ target }) => savedAt.set(target, performance.now()), true);
const isNewer = (field) => savedAt.get(field.form) > askedAt.get(field.closest("[hx-swap=morph]"));

htmx.defineExtension("morph", {
  handleSwap(style, target, fresh) {
    if (style !== "morph") return false;
    settlingNewButtons(target, () => keepingFocus(() => morphChildren(target, fresh)));
    // Processing the target itself would make htmx forget a redraw that is queued behind this one.
    for (const child of target.children) htmx.process(child);
    return [];
  },
});

const kindOf = (node) => `${node.nodeName}#${node.getAttribute?.("id") ?? ""}`;

function morphChildren(parent, fresh) {
  const wanted = [...fresh.children];
  const unmatched = [...parent.children];
  const hasOwnText = (node) => [...node.childNodes].some((child) => child.data?.trim());
  if (hasOwnText(fresh) || hasOwnText(parent)) {
    if (parent.innerHTML !== fresh.innerHTML) parent.replaceChildren(...fresh.childNodes);
    return;
  }
  const matches = wanted.map((node) => {
    const index = unmatched.findIndex((old) => kindOf(old) === kindOf(node));
    return index < 0 ? null : unmatched.splice(index, 1)[0];
  });
  // Leavers go first, so that those who stay need not be moved, which would cost them focus.
  unmatched.forEach((old) => old.remove());
  wanted.forEach((node, index) => {
    const match = matches[index];
    const place = parent.children[index] ?? null;
    if (place !== match || !match) parent.insertBefore(match ?? node, place);
    if (match) morph(match, node);
  });
}

function morph(node, fresh) {
  if ("keep" in node.dataset) return;
  if (node.matches("input:not([type=hidden]), textarea, select")) return morphField(node, fresh);
  for (const { name } of [...node.attributes]) {
    if (!fresh.hasAttribute(name) && !OWN.includes(name)) node.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  morphChildren(node, fresh);
}

function morphField(field, fresh) {
  if (field.form?.matches("[data-in-place]") && isNewer(field)) return;
  if (field.matches("select, [type=checkbox]")) {
    field.value = fresh.value;
    field.checked = fresh.checked;
    return;
  }
  const isEdited = field.value !== field.defaultValue;
  // A refused number must not go on hiding the real one once that has moved.
  const isOvertaken =
    field.matches(".number[aria-invalid=true]:not(:focus, [data-unsent])") &&
    field.defaultValue !== fresh.defaultValue;
  if (isOvertaken) revert(field);
  else if (isEdited || field.value === fresh.defaultValue) return;
  const wasSelected = field.selectionEnd - field.selectionStart === field.value.length;
  field.value = field.defaultValue = fresh.defaultValue;
  if (wasSelected && field === document.activeElement) field.select();
}
