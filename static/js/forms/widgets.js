// Every page loads this module, which adds dependent fields, counters and Copy buttons to forms.

// A form shows only the fields that its choices lead to, and the note of each selected option.
function showDependents(form) {
  for (const field of form.querySelectorAll("[data-asked-if]")) {
    const conditions = Object.entries(JSON.parse(field.dataset.askedIf));
    field.closest(".field").hidden = conditions.some(([name, value]) => form.elements.namedItem(name).value !== value);
  }
  for (const note of form.querySelectorAll("p[data-note]")) {
    showNote(note, note.parentElement.querySelector("select").selectedOptions[0]?.dataset ?? {});
  }
}

// Every second piece is a term. A note that is already shown is left, since a term may have the focus.
function showNote(place, { note = "", cuts = "[]" }) {
  if (place.textContent === note) return;
  const pieces = [0, ...JSON.parse(cuts)].map((start, at, starts) => {
    const text = [...note].slice(start, starts[at + 1]).join("");
    if (at % 2 === 0) return text;
    const term = Object.assign(document.createElement("button"), { type: "button", className: "term", textContent: text });
    term.dataset.term = text;
    return term;
  });
  place.replaceChildren(...pieces);
}

// The counter appears when a text nears its limit.
function showCount(field) {
  const counter = field.parentElement.querySelector("[data-count]");
  if (!counter) return;
  const [length, limit] = [[...field.value.trim()].length, Number(field.dataset.longest)];
  const count = `${length.toLocaleString("en")} of ${limit.toLocaleString("en")} characters`;
  counter.textContent = length > limit ? `Too long: ${count}` : length > limit * 0.8 ? count : "";
  counter.className = length > limit ? "error" : "hint";
}

function updateForms() {
  document.querySelectorAll("form.stack").forEach(showDependents);
  document.querySelectorAll("[data-longest]").forEach(showCount);
}

document.addEventListener("change", ({ target }) => target.form && showDependents(target.form));
document.addEventListener("input", ({ target }) => target.dataset.longest && showCount(target));
for (const type of ["htmx:afterSwap", "draft-restored"]) document.addEventListener(type, updateForms);
updateForms();

// A number is selected so that typing replaces it. Once it has been edited, a tap places the caret.
document.addEventListener("focusin", ({ target }) => target.matches("input.number") && target.select());
document.addEventListener("click", ({ target }) => {
  if (target.matches("input.number") && target.value === target.defaultValue) target.select();
});

// Radio groups with the same `data-hand` share a set of values. Choosing one that is taken swaps the two.
const wasChecked = new WeakMap();
function swapValues({ target }) {
  if (!target.dataset.hand) return;
  const radios = [...target.form.elements].filter((radio) => radio.dataset.hand === target.dataset.hand);
  const previous = radios.find((each) => each.name === target.name && (wasChecked.get(each) ?? each.defaultChecked));
  const taken = radios.find((radio) => radio !== target && radio.checked && radio.value === target.value);
  if (taken && previous) target.form.elements.namedItem(taken.name).value = previous.value;
  for (const radio of target.form.querySelectorAll("[data-hand]")) wasChecked.set(radio, radio.checked);
}
document.addEventListener("input", swapValues, { capture: true });

// A second submit would make the browser drop the first response, and a new seat's cookie with it.
let isSubmitting = false;
document.addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  if (isSubmitting) event.preventDefault();
  isSubmitting = true;
  setTimeout(() => (isSubmitting = false), 10_000);
});
addEventListener("pageshow", () => (isSubmitting = false));

document.addEventListener("click", async ({ target: button }) => {
  if (!button.dataset.copy) return;
  const field = document.getElementById(button.dataset.copy);
  field.select();
  // Phones on a LAN use plain HTTP, which has no clipboard API.
  await (navigator.clipboard?.writeText(field.value) ?? document.execCommand("copy"));
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = "Copy"), 1500);
});
