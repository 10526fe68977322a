// The dice box and table talk. Each is emptied at once, and what it held is sent in its turn.

import { hasFailed } from "./complaints.js";
import { isUnanswered } from "./receipts.js";
import { keepText } from "./unsaved.js";

const preview = document.getElementById("preview");
let queue = Promise.resolve();

for (const form of document.querySelectorAll("[data-composer]")) {
  const fields = [...form.querySelectorAll("input")];
  const [main] = fields;

  function clear() {
    form.reset();
    main.removeAttribute("aria-invalid");
    if (form.contains(preview)) preview.replaceChildren();
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!main.value.trim()) return main.focus();
    const values = Object.fromEntries(fields.map(({ name, value }) => [name, value]));
    values.sight = document.getElementById("sight").value;
    clear();
    const send = () => htmx.ajax("post", form.action, { source: form, values });
    // A failure is reported by its own event, and must not stop what is queued behind it.
    queue = queue.then(send).catch(() => {});
  });

  form.addEventListener("htmx:afterRequest", ({ detail: { xhr, requestConfig } }) => {
    if (requestConfig.elt !== form) return;
    main.setAttribute("aria-invalid", hasFailed(xhr));
    // The box may hold the next thing already. What got no answer at all has a receipt.
    if (main.value && hasFailed(xhr) && !isUnanswered(xhr)) keepText(main.ariaLabel, requestConfig.formData.get(main.name));
    // A roll that waits for real dice is kept too, in case the player thinks better of it.
    if (xhr.status === 204 || main.value) return;
    fields.forEach((field) => (field.value = requestConfig.formData.get(field.name)));
  });

  const clearIfSent = (values) => main.value === values.get(main.name) && clear();
  form.addEventListener("got-through", ({ detail: values }) => clearIfSent(values));
  document.addEventListener("htmx:afterRequest", ({ detail: { xhr, requestConfig } }) => {
    const hasGone = xhr.status === 204 && requestConfig.elt.matches("[data-passing]");
    if (hasGone) clearIfSent(requestConfig.formData);
  });

  addEventListener("pagehide", () => {
    if (!form.matches(".talk") || !main.value.trim()) return;
    keepText(main.ariaLabel, main.value);
    clear();
  });

  form.addEventListener("input", () => {
    if (!main.value) clear();
    main.removeAttribute("aria-invalid");
    form.querySelector("[data-complaint]").textContent = "";
  });
}
