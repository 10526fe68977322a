// The dice box and table talk. Each is emptied at once, and what it held is sent in its turn.

import { complaintOf } from "./complaints.js";

let queue = Promise.resolve();

for (const form of document.querySelectorAll("[data-composer]")) {
  const field = form.querySelector("input");

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!field.value.trim()) return field.focus();
    const values = { [field.name]: field.value, sight: document.getElementById("sight").value };
    field.value = "";
    const send = () => htmx.ajax("post", form.action, { source: form, values });
    // A failure is reported by its own event, and must not stop what is queued behind it.
    queue = queue.then(send).catch(() => {});
  });

  form.addEventListener("htmx:afterRequest", ({ detail: { xhr, requestConfig } }) => {
    const hasFailed = Boolean(complaintOf(xhr));
    field.setAttribute("aria-invalid", hasFailed);
    if (hasFailed && !field.value) field.value = requestConfig.formData.get(field.name);
  });
}
