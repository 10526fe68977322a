// This module numbers the lines of a pack's text, marks those that have a fault, and goes to one.

export const box = document.querySelector(".numbered textarea");
const { form, previousElementSibling: gutter } = box;
const message = form.querySelector("[data-fault]");
const file = form.querySelector("[data-most-bytes]");
const faults = () => [...form.querySelectorAll("[data-line]")];
const linesIn = (text) => text.split("\n").length;
const caretLine = () => linesIn(box.value.slice(0, box.selectionStart));
const lineHeight = () => parseFloat(getComputedStyle(box).lineHeight);
let count = 0;
let marked = new Set();

// Only the numbers in view are drawn, since a pack may have 50,000 lines.
function drawNumbers() {
  const above = Math.max(0, Math.floor(box.scrollTop / lineHeight()) - 1);
  const length = Math.min(count - above, Math.ceil(box.clientHeight / lineHeight()) + 3);
  const number = (line) => Object.assign(document.createElement(marked.has(line) ? "mark" : "span"), { textContent: line });
  gutter.replaceChildren(...Array.from({ length }, (_, at) => [number(above + at + 1), "\n"]).flat());
  gutter.scrollTop = box.scrollTop - above * lineHeight();
}

export function numberLines() {
  count = linesIn(box.value);
  marked = new Set(faults().map((fault) => Math.min(count, fault.dataset.line)));
  box.parentElement.style.setProperty("--digits", Math.max(2, `${count}`.length));
  drawNumbers();
  sayFault();
}

// The fault of the line that the caret is on is repeated under the box, where it stays in view.
function sayFault() {
  const line = faults().length && caretLine();
  const here = faults().filter((fault) => Number(fault.dataset.line) === line);
  const text = here.map((fault) => `Line ${line}: ${fault.querySelector("bdi").textContent}`).join(" ");
  if (message.textContent !== text) message.textContent = text;
}

function goTo(line) {
  const lines = box.value.split("\n", line);
  const end = lines.join("\n").length;
  box.focus({ preventScroll: true });
  box.setSelectionRange(end - lines.at(-1).length, end);
  box.scrollTo(0, (line - 0.5) * lineHeight() - box.clientHeight / 2);
  box.parentElement.scrollIntoView({ block: "center" });
  sayFault();
}

// A fault moves with its line when lines are added or taken away above it.
box.addEventListener("input", () => {
  const added = linesIn(box.value) - count;
  if (!added) return;
  const edited = caretLine() - Math.max(0, added);
  for (const fault of faults().filter((each) => each.dataset.line > edited)) {
    fault.dataset.line = Math.max(edited, Number(fault.dataset.line) + added);
    fault.querySelector("b").textContent = `Line ${fault.dataset.line}`;
  }
  numberLines();
});
box.addEventListener("scroll", drawNumbers);
new ResizeObserver(drawNumbers).observe(box);
for (const type of ["click", "keyup"]) box.addEventListener(type, sayFault);
form.addEventListener("click", ({ target }) => {
  const fault = target.closest("[data-line]");
  if (fault) goTo(Number(fault.dataset.line));
});

// The server would refuse a very large file with a page of its own, so it is stopped here.
file.addEventListener("change", () => {
  const isTooLarge = file.files[0]?.size > file.dataset.mostBytes;
  file.setCustomValidity(isTooLarge ? "A pack may be 2 MB, and this file is larger." : "");
  if (isTooLarge) file.reportValidity();
});
addEventListener("pageshow", numberLines);
