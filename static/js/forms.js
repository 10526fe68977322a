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

// A text's limit is shown as it comes near.
function count(field) {
  const counter = field.parentElement.querySelector("[data-count]");
  if (!counter) return;
  const [length, longest] = [[...field.value.trim()].length, Number(field.dataset.longest)];
  const told = `${length.toLocaleString("en")} of ${longest.toLocaleString("en")} characters`;
  counter.textContent = length > longest ? `Too long: ${told}` : length > longest * 0.8 ? told : "";
  counter.className = length > longest ? "error" : "hint";
}

function arrangeAll() {
  document.querySelectorAll("form.stack").forEach(arrange);
  document.querySelectorAll("[data-longest]").forEach(count);
}

document.addEventListener("input", ({ target }) => target.dataset.longest && count(target));

// A number is typed over, not into. A second tap places the caret once it has been changed.
document.addEventListener("focusin", ({ target }) => target.matches("input.number") && target.select());
document.addEventListener("click", ({ target }) => {
  if (target.matches("input.number") && target.value === target.defaultValue) target.select();
});

// Taking a number that another slot holds gives that slot the one that was put down.
const held = new WeakMap();
function noteHands({ target }) {
  for (const input of target.form?.querySelectorAll("[data-hand]") ?? []) held.set(input, input.checked);
}
function swap({ target }) {
  if (!target.dataset.hand) return;
  const hand = [...target.form.elements].filter((each) => each.dataset.hand === target.dataset.hand);
  const was = (each) => held.get(each) ?? each.defaultChecked;
  const putDown = hand.find((each) => each.name === target.name && was(each));
  const rival = hand.find((each) => each !== target && each.checked && each.value === target.value);
  if (rival && putDown) target.form.elements.namedItem(rival.name).value = putDown.value;
  noteHands({ target });
}
document.addEventListener("input", swap, { capture: true });

document.addEventListener("change", ({ target }) => target.form && arrange(target.form));
for (const type of ["htmx:afterSwap", "refilled"]) document.addEventListener(type, arrangeAll);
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

async function copy(field, button) {
  field.select();
  // Phones on a LAN get plain HTTP, where there is no clipboard API.
  await (navigator.clipboard?.writeText(field.value) ?? document.execCommand("copy"));
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = "Copy"), 1500);
}

document.addEventListener("click", ({ target }) => {
  if (target.dataset.copy) copy(document.getElementById(target.dataset.copy), target);
});
