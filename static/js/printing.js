// Each folio is made to fit one page: first by smaller type, then by leaving out descriptions.

const POINTS = [10, 9.5, 9, 8.5, 8, 7.5, 7, 6.5, 6, 5.5];
const SMALLEST_COMFORTABLE = 7;
const WAYS = [
  ...POINTS.filter((points) => points >= SMALLEST_COMFORTABLE).map((points) => [points, false]),
  ...POINTS.map((points) => [points, true]),
];

function fit(folio) {
  const page = parseFloat(getComputedStyle(folio).minHeight);
  for (const [points, isTerse] of WAYS) {
    folio.style.fontSize = `${points}pt`;
    folio.classList.toggle("terse", isTerse);
    if (folio.offsetHeight <= Math.ceil(page)) return;
  }
}

// A live sheet prints its folio. The browser lays out the paper as soon as `beforeprint` has
// been handled, so the request has to be synchronous.
function borrowFolio(url) {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.send();
  const folios = new DOMParser().parseFromString(request.responseText, "text/html").querySelector(".folios");
  if (!folios) return;
  document.body.append(folios);
  addEventListener("afterprint", () => folios.remove(), { once: true });
}

addEventListener("beforeprint", () => {
  const link = document.querySelector("a[data-folio]");
  if (link && !document.querySelector(".folios")) borrowFolio(link.href);
  document.body.classList.add("measuring");
  document.querySelectorAll(".folio").forEach(fit);
  document.body.classList.remove("measuring");
});

document.querySelector("[data-print]")?.addEventListener("click", () => print());
