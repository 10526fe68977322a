// Each folio is made to fit one page by smaller type. One that would be too small to read runs on.

const LARGEST = 10;
const RUNNING_ON = 9;
// The digest of the rules is there to be one page, however many add-ons are on.
const smallest = (folio) => (folio.matches(".digest") ? 5.5 : 7);

function fit(folio) {
  const page = parseFloat(getComputedStyle(folio).minHeight);
  for (let points = LARGEST; points >= smallest(folio); points -= 0.5) {
    folio.style.fontSize = `${points}pt`;
    if (folio.offsetHeight <= Math.ceil(page)) return;
  }
  folio.style.fontSize = `${RUNNING_ON}pt`;
}

// A live sheet prints its folio. The browser lays out the paper as soon as `beforeprint` has
// been handled, so the request has to be synchronous.
function borrowFolio(url) {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.send();
  const folios = new DOMParser().parseFromString(request.responseText, "text/html").querySelector(".folios");
  if (!folios) return;
  const notes = document.querySelector("#notes textarea");
  if (notes) folios.querySelector(".jottings p").textContent = notes.value;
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
