// The drawer, which holds a move's form or the rest of a card, and the Copy buttons.

import { settle } from "./settling.js";

const drawer = document.getElementById("drawer");

const addressOf = ({ path, formData }) => `${path}?${new URLSearchParams(formData)}`;
let address;
let isHalfWritten = false;

// A form that has something to fill in starts there. One that is ready starts on its button.
function startingPoint() {
  const form = drawer.querySelector("#drawer-body > form.stack");
  const field = form?.querySelector("input:not([type=hidden]), select, textarea");
  return field?.matches("select") || field?.value === "" ? field : form?.querySelector("button");
}

// A form that was closed half written comes back as it was left.
drawer.addEventListener("input", ({ target }) => {
  isHalfWritten = target.form.matches(".stack:not([data-passing])");
});
drawer.addEventListener("reset", () => (isHalfWritten = false));
document.addEventListener("htmx:beforeRequest", (event) => {
  if (event.detail.target.id !== "drawer-body") return;
  const asked = addressOf(event.detail.requestConfig);
  if (isHalfWritten && asked === address) {
    event.preventDefault();
    drawer.showModal();
  } else {
    [address, isHalfWritten] = [asked, false];
  }
});

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id === "drawer-body") {
    isHalfWritten = false;
    drawer.querySelector(":scope > .error").textContent = "";
    if (!drawer.open) drawer.showModal();
    settle(drawer);
    startingPoint()?.focus({ preventScroll: true });
    drawer.scrollTop = 0;
  }
  if (!target.matches("form")) return;
  // It was refused, perhaps as out of date, so the next one to open is a fresh one.
  isHalfWritten = false;
  target.querySelector("[aria-invalid]")?.focus({ preventScroll: true });
  target.querySelector("[role=alert]:not(:empty)")?.scrollIntoView({ block: "center" });
});

function finish() {
  isHalfWritten = false;
  drawer.close();
  settle(document.querySelector(".table"));
}

drawer.addEventListener("got-through", finish);
drawer.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.xhr.status === 204 && !("inPlace" in detail.elt.dataset)) finish();
});

// A press, not a click: a selection dragged out of a field ends in a click on the backdrop.
drawer.addEventListener("pointerdown", ({ target, clientX, clientY }) => {
  const { left, right, top, bottom } = drawer.getBoundingClientRect();
  const isOutside = clientX < left || clientX > right || clientY < top || clientY > bottom;
  const isMeant = target === drawer && !drawer.matches("[data-settling]");
  if (isMeant && isOutside) drawer.dataset.pressedOutside = "";
  else delete drawer.dataset.pressedOutside;
});

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-close]") || (target === drawer && "pressedOutside" in drawer.dataset)) {
    drawer.close();
  }
});
