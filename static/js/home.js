// Choosing a ruleset ticks the add-ons that it suggests, and locks those that it includes.

const advice = JSON.parse(document.getElementById("advice").textContent);
const { ruleset, addons } = document.getElementById("advice").closest("form").elements;

// A box that the GM has set by hand stays as they set it.
const byHand = new Map();

function advise({ keepTicks }) {
  const { suggests, includes } = advice[ruleset.value];
  for (const box of addons) {
    box.disabled = includes.includes(box.value);
    const isWanted = keepTicks ? box.checked : (byHand.get(box) ?? suggests.includes(box.value));
    box.checked = box.disabled || isWanted;
  }
}

for (const box of addons) box.addEventListener("change", () => byHand.set(box, box.checked));
ruleset.addEventListener("change", () => advise({ keepTicks: false }));
// A form that has come back, with an error or from the browser's history, has its ticks already.
addEventListener("pageshow", () => advise({ keepTicks: true }));
