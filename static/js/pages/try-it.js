// This script marks the "Try it" form's invalid fields, which htmx never swaps, and shows network errors.

const form = document.querySelector("form.try-it");
const warning = document.getElementById("unanswered");

form.addEventListener("htmx:afterOnLoad", ({ detail }) => {
  warning.hidden = detail.successful;
  for (const field of form.querySelectorAll("[aria-describedby]")) {
    const message = field.closest(".field").querySelector(".error").textContent;
    field.setAttribute("aria-invalid", message !== "");
  }
});

for (const type of ["htmx:sendError", "htmx:timeout"]) form.addEventListener(type, () => (warning.hidden = false));
