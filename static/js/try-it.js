// The try-it form's fields are never swapped, so what the server says of them is passed on here.

const form = document.querySelector("form.trial");

form.addEventListener("htmx:afterOnLoad", ({ detail }) => {
  document.getElementById("unanswered").hidden = detail.successful;
  for (const field of form.querySelectorAll("[aria-describedby]")) {
    const message = field.closest(".field").querySelector(".error").textContent;
    field.setAttribute("aria-invalid", message !== "");
  }
});

for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  form.addEventListener(failure, () => (document.getElementById("unanswered").hidden = false));
}
