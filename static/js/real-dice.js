// While the switch is on, each submit says that its dice are thrown on the table.

const toggle = document.getElementById("real-dice");
const key = `real dice ${document.getElementById("log").dataset.stream}`;

export const usesRealDice = () => toggle.getAttribute("aria-pressed") === "true";

function turn(isOn) {
  toggle.setAttribute("aria-pressed", isOn && !toggle.hidden);
  localStorage.setItem(key, usesRealDice());
}

toggle.addEventListener("click", () => turn(!usesRealDice()));
document.addEventListener("real-dice", ({ detail }) => {
  toggle.hidden = !detail.allowed;
  if (toggle.hidden) turn(false);
});
turn(localStorage.getItem(key) === "true");

// A box moves on to the next once another digit would be too much for its die. A d10's ten can
// be typed as 0, and a d100's hundred as 00.
document.addEventListener("input", ({ target }) => {
  const sides = target.closest(".hand")?.dataset.sides;
  if (!sides) return;
  const isPadded = target.value.startsWith("0") && target.value.length >= String(sides - 1).length;
  if (isPadded || target.value * 10 > sides) target.nextElementSibling?.focus();
});

// Faces are the player's word anyway, so their own browser may stand in for a die they lack.
document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-passing] button[data-sides]")) return;
  const { sides, count } = target.dataset;
  const boxes = target.form.querySelectorAll("input[name=faces]:not([type=hidden])");
  const face = () => 1 + Math.floor(Math.random() * sides);
  boxes.forEach((box) => (box.value = Array.from({ length: count / boxes.length }, face).join(" ")));
  target.form.requestSubmit();
});
