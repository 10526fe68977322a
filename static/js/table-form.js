// A table is too large to keep as a draft, so the browser asks before it leaves one unsaved.

const form = document.getElementById("table-form");
let isUnsaved = "previewed" in form.dataset;

form.addEventListener("input", () => (isUnsaved = true));
form.addEventListener("submit", () => (isUnsaved = false));
addEventListener("beforeunload", (event) => isUnsaved && event.preventDefault());
