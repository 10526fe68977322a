// The drawer, which holds a move's form or the rest of a card, and the Copy buttons.

const drawer = document.getElementById("drawer");

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id === "drawer-body") {
    drawer.querySelector(":scope > .error").textContent = "";
    if (!drawer.open) drawer.showModal();
    drawer.scrollTop = 0;
  }
  if (target.matches("form")) target.querySelector("[aria-invalid]")?.focus();
});

drawer.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.xhr.status === 204 && !("inPlace" in detail.elt.dataset)) drawer.close();
});

// A press, not a click: a selection dragged out of a field ends in a click on the backdrop.
drawer.addEventListener("pointerdown", ({ target, clientX, clientY }) => {
  const { left, right, top, bottom } = drawer.getBoundingClientRect();
  const isOutside = clientX < left || clientX > right || clientY < top || clientY > bottom;
  if (target === drawer && isOutside) drawer.dataset.pressedOutside = "";
  else delete drawer.dataset.pressedOutside;
});

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-close]") || (target === drawer && "pressedOutside" in drawer.dataset)) {
    drawer.close();
  }
  if (target.dataset.copy) copy(document.getElementById(target.dataset.copy), target);
});

async function copy(field, button) {
  field.select();
  // Phones on a LAN get plain HTTP, where there is no clipboard API.
  await (navigator.clipboard?.writeText(field.value) ?? document.execCommand("copy"));
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = "Copy"), 1500);
}
