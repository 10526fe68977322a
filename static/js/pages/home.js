// This script ticks the add-ons that the chosen ruleset suggests, and locks those that it includes.

const advice = JSON.parse(document.getElementById("advice").textContent);
const { ruleset, addons } = document.getElementById("advice").closest("form").elements;
const chosenByGm = new Map(); // These boxes keep their state when the ruleset changes.

function updateAddons({ keepTicks }) {
  const { suggests, includes } = advice[ruleset.value];
  for (const box of addons) {
    box.disabled = includes.includes(box.value);
    const isWanted = keepTicks ? box.checked : (chosenByGm.get(box) ?? suggests.includes(box.value));
    box.checked = box.disabled || isWanted;
  }
}

for (const box of addons) box.addEventListener("change", () => chosenByGm.set(box, box.checked));
ruleset.addEventListener("change", () => updateAddons({ keepTicks: false }));
// A form that returns with an error, or from the browser's history, already has its ticks.
addEventListener("pageshow", () => updateAddons({ keepTicks: true }));
