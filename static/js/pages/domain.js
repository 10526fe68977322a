// This script copies the map into any domain form that asks for hexes, so that taps fill in the field.

// For each field name, a function returns the chosen hexes after a tap.
const AFTER_TAP = {
  site: (chosen, tapped) => [tapped],
  hexes: (chosen, tapped) => (chosen.includes(tapped) ? chosen.filter((each) => each !== tapped) : [...chosen, tapped]),
  steps(chosen, tapped, camp) {
    if (tapped === camp) return [];
    if (tapped === chosen.at(-1)) return chosen.slice(0, -1);
    return chosen.includes(tapped) ? chosen.slice(0, chosen.indexOf(tapped) + 1) : [...chosen, tapped];
  },
};

const hexesIn = (field) => field.value.toUpperCase().match(/[^\s,]+/g) ?? [];

function highlight(map, field, camp) {
  const hexes = new Map([...map.querySelectorAll("[data-hex]")].map((hex) => [hex.dataset.hex, hex]));
  const chosen = hexesIn(field).filter((name) => hexes.has(name));
  hexes.forEach((hex, name) => hex.classList.toggle("chosen", chosen.includes(name)));
  if (field.name !== "steps") return;
  const points = [camp, ...chosen].map((name) => hexes.get(name).transform.baseVal[0].matrix);
  map.querySelector(".route").setAttribute("d", `M${points.map(({ e, f }) => `${e} ${f}`).join("L")}`);
}

function copyMap(army) {
  const map = document.querySelector("#hex-map .hexes").cloneNode(true);
  map.querySelectorAll(".route").forEach((route) => route.remove());
  const route = document.createElementNS(map.namespaceURI, "path");
  route.classList.add("route");
  if (army) route.dataset.banner = army.dataset.banner;
  map.querySelector(".roads").after(route);
  return map;
}

function addMapToForm() {
  const form = document.querySelector("#drawer form[id^='domain.']:not(:has(.hexes))");
  const field = form && Object.keys(AFTER_TAP).map((name) => form.elements.namedItem(name)).find(Boolean);
  if (!field) return;
  const army = document.querySelector(`#hex-map [data-army="${form.elements.subject.value}"]`);
  const camp = army?.closest("[data-hex]").dataset.hex;
  const map = copyMap(army);
  field.closest(".field").before(map);
  // A phone's keyboard would cover the map, so it opens only when the field is tapped.
  field.inputMode = "none";
  field.addEventListener("pointerdown", () => (field.inputMode = "text"));
  for (const type of ["input", "draft-restored"]) form.addEventListener(type, () => highlight(map, field, camp));
  map.addEventListener("click", ({ target }) => {
    const tapped = target.closest("[data-hex]")?.dataset.hex;
    if (!tapped) return;
    field.value = AFTER_TAP[field.name](hexesIn(field), tapped, camp).join(" ");
    field.dispatchEvent(new Event("input", { bubbles: true }));
  });
  highlight(map, field, camp);
}

// The capture phase runs this before the drawer moves the focus.
document.addEventListener("htmx:afterSwap", addMapToForm, { capture: true });

// A tap on the page's own map opens the form for orders or for painting terrain.
document.addEventListener("click", ({ target }) => {
  if (!target.closest("#hex-map .hexes")) return;
  document.querySelector("#war :is([hx-get*='domain.order'], [hx-get*='domain.paint'])")?.click();
});
