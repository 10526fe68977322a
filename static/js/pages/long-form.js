// This script warns before an unsaved table or class is left, since one is too large to keep as a draft.

const form = document.querySelector("[data-long-form]");
let isUnsaved = "previewed" in form.dataset;

form.addEventListener("input", () => (isUnsaved = true));
form.addEventListener("submit", () => (isUnsaved = false));
addEventListener("beforeunload", (event) => isUnsaved && event.preventDefault());
