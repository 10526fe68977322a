// This script ticks or clears a whole list, and sends each list as one field, since a request may hold
// only 1,000.

const form = document.getElementById("export-form");

form?.addEventListener("click", ({ target }) => {
  const button = target.closest(".ticks button");
  for (const box of button?.closest(".ticks").querySelectorAll("input") ?? []) box.checked = Boolean(button.value);
});
form?.addEventListener("formdata", ({ formData }) => {
  for (const { name } of form.querySelectorAll(".ticks .choice:first-of-type input")) {
    formData.set(name, formData.getAll(name).join(" "));
  }
});
