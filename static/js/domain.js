// A form that asks for hexes gets a copy of the map, and a tap on the copy fills in its field.

// What a tap makes of the hexes named so far, by the name of the field.
const TAPS = {
  site: (named, tapped) => [tapped],
  hexes: (named, tapped) => (named.includes(tapped) ? named.filter((each) => each !== tapped) : [...named, tapped]),
  steps(named, tapped, camp) {
    if (tapped === camp) return [];
    if (tapped === named.at(-1)) return named.slice(0, -1);
    return named.includes(tapped) ? named.slice(0, named.indexOf(tapped) + 1) : [...named, tapped];
  },
};

const namedIn = (field) => field.value.toUpperCase().match(/[^\s,]+/g) ?? [];

function show(map, field, camp) {
  const hexes = new Map([...map.querySelectorAll("[data-hex]")].map((hex) => [hex.dataset.hex, hex]));
  const named = namedIn(field).filter((name) => hexes.has(name));
  hexes.forEach((hex, name) => hex.classList.toggle("chosen", named.includes(name)));
  if (field.name !== "steps") return;
  const places = [camp, ...named].map((name) => hexes.get(name).transform.baseVal[0].matrix);
  map.querySelector(".route").setAttribute("d", `M${places.map(({ e, f }) => `${e} ${f}`).join("L")}`);
}

function copyOfTheMap(army) {
  const map = document.querySelector("#hex-map .hexes").cloneNode(true);
  map.querySelectorAll(".route").forEach((route) => route.remove());
  const route = document.createElementNS(map.namespaceURI, "path");
  route.classList.add("route");
  if (army) route.dataset.banner = army.dataset.banner;
  map.querySelector(".roads").after(route);
  return map;
}

function furnish() {
  const form = document.querySelector("#drawer form[id^='domain.']:not(:has(.hexes))");
  const field = form && Object.keys(TAPS).map((name) => form.elements.namedItem(name)).find(Boolean);
  if (!field) return;
  const army = document.querySelector(`#hex-map [data-army="${form.elements.subject.value}"]`);
  const camp = army?.closest("[data-hex]").dataset.hex;
  const map = copyOfTheMap(army);
  field.closest(".field").before(map);
  // A phone's keyboard would cover the map, so it waits for a tap on the field.
  field.inputMode = "none";
  field.addEventListener("pointerdown", () => (field.inputMode = "text"));
  for (const type of ["input", "refilled"]) form.addEventListener(type, () => show(map, field, camp));
  map.addEventListener("click", ({ target }) => {
    const tapped = target.closest("[data-hex]")?.dataset.hex;
    if (!tapped) return;
    field.value = TAPS[field.name](namedIn(field), tapped, camp).join(" ");
    field.dispatchEvent(new Event("input", { bubbles: true }));
  });
  show(map, field, camp);
}

// Before the drawer moves the focus.
document.addEventListener("htmx:afterSwap", furnish, { capture: true });

// A tap on the page's own map opens whichever form above it takes a route or a brush.
document.addEventListener("click", ({ target }) => {
  if (!target.closest("#hex-map .hexes")) return;
  document.querySelector("#war :is([hx-get*='domain.order'], [hx-get*='domain.paint'])")?.click();
});
