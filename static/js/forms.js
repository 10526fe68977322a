// What forms do on every page.

// A picker shows the chosen option's note, and only the fields that it leads to.
function arrange(form) {
  for (const field of form.querySelectorAll("[data-asked-if]")) {
    const answers = Object.entries(JSON.parse(field.dataset.askedIf));
    field.closest(".field").hidden = answers.some(
      ([name, answer]) => form.elements.namedItem(name).value !== answer,
    );
  }
  for (const note of form.querySelectorAll("p[data-note]")) {
    const select = note.parentElement.querySelector("select");
    note.textContent = select.selectedOptions[0]?.dataset.note ?? "";
  }
}

function arrangeAll() {
  document.querySelectorAll("form.stack").forEach(arrange);
}

document.addEventListener("change", ({ target }) => target.form && arrange(target.form));
document.addEventListener("htmx:afterSwap", arrangeAll);
arrangeAll();

// A second tap would make the browser drop the first answer, and the new seat's cookie with it.
let isLeaving = false;
document.addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  if (isLeaving) event.preventDefault();
  isLeaving = true;
  setTimeout(() => (isLeaving = false), 10_000);
});
addEventListener("pageshow", () => (isLeaving = false));
