// This module runs the dialogs, and the popover that lists the entries behind a number. One dialog is
// the drawer, which holds a move's form or a card's details.

import { ignoreTaps } from "../requests/double-taps.js";
import { byId, drawer } from "../shared.js";

let drawerUrl;
let isPartlyFilled = false;
let wasBackdropPressed = false;

// The focus starts on a form's first field if that needs filling in, and otherwise on its button.
function firstControl() {
  const form = drawer.querySelector("#drawer-body > form.stack");
  const field = form?.querySelector("input:not([type=hidden]), select, textarea");
  return field?.matches("select") || field?.value === "" ? field : form?.querySelector("button:not([data-term])");
}

// A partly filled form reopens as it was left, and is not fetched again.
drawer.addEventListener("input", ({ target }) => {
  isPartlyFilled = target.form.matches(".stack:not([data-real-dice])");
});
drawer.addEventListener("reset", () => (isPartlyFilled = false));
document.addEventListener("htmx:beforeRequest", (event) => {
  const { target, requestConfig } = event.detail;
  if (target.id !== "drawer-body") return;
  const url = `${requestConfig.path}?${new URLSearchParams(requestConfig.formData)}`;
  isPartlyFilled &&= url === drawerUrl;
  drawerUrl = url;
  if (!isPartlyFilled) return;
  event.preventDefault();
  drawer.showModal();
});

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id === "drawer-body") {
    isPartlyFilled = false;
    drawer.querySelector(":scope > .error").textContent = "";
    if (!drawer.open) drawer.showModal();
    ignoreTaps(drawer);
    firstControl()?.focus({ preventScroll: true });
    drawer.scrollTop = 0;
  } else if (target.matches("form")) {
    // The form was refused, perhaps as out of date, so it is fetched again next time.
    isPartlyFilled = false;
    target.querySelector("[aria-invalid]")?.focus({ preventScroll: true });
    target.querySelector("[role=alert]:not(:empty)")?.scrollIntoView({ block: "center" });
  }
});

function closeAfterMove() {
  isPartlyFilled = false;
  drawer.close();
  ignoreTaps(document.querySelector(".layout"));
}

drawer.addEventListener("delivered", closeAfterMove);
drawer.addEventListener("htmx:afterRequest", ({ detail: { xhr, elt } }) => {
  if (xhr.status === 204 && !elt.matches("[data-in-place]")) closeAfterMove();
});

// The press has to start on the backdrop, because a selection dragged out of a field also ends there.
document.addEventListener("pointerdown", ({ target, clientX, clientY }) => {
  const { left, right, top, bottom } = target.getBoundingClientRect();
  const isOutside = clientX < left || clientX > right || clientY < top || clientY > bottom;
  wasBackdropPressed = isOutside && target.matches("dialog:not([data-ignore-taps])");
});
document.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-opens]");
  const isBackdrop = wasBackdropPressed && target.matches("dialog");
  if (opener || isBackdrop || target.closest("[data-close]")) target.closest("dialog")?.close();
  const opened = opener && byId(opener.dataset.opens);
  if (opened?.showModal) opened.showModal();
  else if (opened) location.assign(`#${opened.id}`); // It is on the page already.
});

// A rule opens over whatever is there, so that a form in the drawer stays as it is.
const rule = byId("rule");
document.addEventListener("click", ({ target }) => {
  const source = target.closest("[data-term]");
  if (!source) return;
  const query = new URLSearchParams({ q: source.dataset.term || source.textContent });
  htmx.ajax("get", `${rule.dataset.url}?${query}`, { source, target: "#rule-body", swap: "innerHTML" }).catch(() => {});
});
rule.addEventListener("htmx:afterSwap", () => {
  if (!rule.open) rule.showModal();
  rule.querySelector("[data-close]").focus();
  rule.scrollTop = 0;
});

const popover = byId("number-history");
let tappedNumber;

document.addEventListener("click", ({ target }) => {
  tappedNumber = target.closest("[data-history-url] :is(input, .value)");
  if (!popover.contains(target) || target.closest("button")) popover.hidden = true;
  const url = tappedNumber?.closest("[data-history-url]").dataset.historyUrl;
  if (url) htmx.ajax("get", url, { source: popover, target: popover, swap: "innerHTML" }).catch(() => {});
});

popover.addEventListener("htmx:afterSwap", () => {
  if (!tappedNumber) return;
  popover.hidden = false;
  const { left, width, bottom } = tappedNumber.getBoundingClientRect();
  const maxLeft = document.documentElement.clientWidth - popover.offsetWidth - 8;
  const centred = left + (width - popover.offsetWidth) / 2;
  popover.style.left = `${scrollX + Math.max(8, Math.min(centred, maxLeft))}px`;
  popover.style.top = `${scrollY + bottom + 8}px`;
});

function closePopover() {
  tappedNumber = null;
  popover.hidden = true;
}
document.addEventListener("input", closePopover);
document.addEventListener("keydown", ({ key }) => key === "Escape" && closePopover());
addEventListener("popstate", closePopover);
