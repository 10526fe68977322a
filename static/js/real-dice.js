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

// A box moves on to the next once it holds as many digits as its die can show.
document.addEventListener("input", ({ target }) => {
  const sides = target.closest(".hand")?.dataset.sides;
  if (target.value.length >= sides?.length) target.nextElementSibling?.focus();
});
