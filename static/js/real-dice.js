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

// A box moves on to the next once another digit would be too much for its die.
document.addEventListener("input", ({ target }) => {
  const sides = target.closest(".hand")?.dataset.sides;
  if (target.value * 10 > sides) target.nextElementSibling?.focus();
});
document.addEventListener("focusin", ({ target }) => target.closest(".hand") && target.select());

// Faces are the player's word anyway, so their own browser may stand in for a die they lack.
document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-passing] button[data-sides]")) return;
  const { sides, count } = target.dataset;
  const boxes = target.form.querySelectorAll("input[name=faces]:not([type=hidden])");
  const face = () => 1 + Math.floor(Math.random() * sides);
  boxes.forEach((box) => (box.value = Array.from({ length: count / boxes.length }, face).join(" ")));
  target.form.requestSubmit();
});
