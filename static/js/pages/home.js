// This script keeps the home page in step with the chosen game: its card, and the add-ons that it
// suggests or includes. A game from a pack takes the place of the chosen one.

import { box as packText } from "../forms/numbered-lines.js";

const advice = JSON.parse(document.getElementById("advice").textContent);
const form = document.getElementById("advice").closest("form");
const { ruleset, addons, "game-file": packFile } = form.elements;
const gameButtons = document.querySelectorAll("#games button");
const chosenByGm = new Map(); // These boxes keep their state when the ruleset changes.

function update({ keepTicks }) {
  ruleset.disabled = Boolean(packText.value.trim() || packFile.value);
  const { suggests, includes } = ruleset.disabled ? { suggests: [], includes: [] } : advice[ruleset.value];
  for (const box of addons) {
    box.disabled = includes.includes(box.value);
    const isWanted = keepTicks ? box.checked : (chosenByGm.get(box) ?? suggests.includes(box.value));
    box.checked = box.disabled || isWanted;
  }
  const ticked = [...addons].filter((box) => box.checked).map((box) => box.labels[0].querySelector("b").textContent);
  document.getElementById("ticked").textContent = ticked.join(", ") || "None";
  for (const button of gameButtons) button.setAttribute("aria-pressed", !ruleset.disabled && button.value === ruleset.value);
}

form.addEventListener("change", ({ target }) => {
  if (target.name === "addons") chosenByGm.set(target, target.checked);
  update({ keepTicks: ![ruleset, packText, packFile].includes(target) });
});
for (const button of gameButtons) {
  button.addEventListener("click", () => {
    ruleset.value = button.value;
    ruleset.dispatchEvent(new Event("change", { bubbles: true }));
    form.elements.namedItem("name").focus();
    document.getElementById("start").scrollIntoView({ block: "center" });
  });
}
// A form that returns with an error, or from the browser's history, already has its ticks.
addEventListener("pageshow", () => update({ keepTicks: true }));
