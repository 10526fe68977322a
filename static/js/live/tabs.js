// This module runs a phone's tabs. The address's fragment names the pane in view, so Back works.

import { byId } from "../shared.js";

const layout = byId("layout");
const links = [...byId("tabs").children];
const firstLink = links.find((link) => link.hasAttribute("aria-current")) ?? links[0];
const scrollPositions = new Map();

const isPhone = () => getComputedStyle(byId("tabs")).position === "fixed";
const linkTo = (name) => links.find((link) => link.getAttribute("href") === `#${name}`);
const paneOf = (element) => element?.closest("[data-pane]")?.dataset.pane;

// A fragment names a pane, or something in one.
function followAddress() {
  const name = location.hash.slice(1);
  const target = linkTo(name) ? null : byId(name);
  const current = linkTo(name) ?? linkTo(paneOf(target)) ?? firstLink;
  const [before, pane] = [layout.dataset.showing, current.dataset.tab];
  scrollPositions.set(before, scrollY);
  layout.dataset.showing = pane;
  if (isPhone()) {
    for (const link of links) link.toggleAttribute("aria-current", false);
    current.setAttribute("aria-current", "page");
    if (before && before !== pane) scrollTo(0, scrollPositions.get(pane) ?? 0);
  }
  target?.scrollIntoView();
  layout.dispatchEvent(new CustomEvent("pane-shown", { bubbles: true, detail: pane }));
}

function go(link) {
  if (layout.dataset.showing === link.dataset.tab) return scrollTo(0, 0);
  history.pushState(null, "", link.href);
  followAddress();
}

// This brings the pane that holds an element into view, if a phone is showing another.
export function showPaneOf(element) {
  const link = linkTo(paneOf(element));
  if (link && isPhone() && layout.dataset.showing !== link.dataset.tab) go(link);
}

byId("tabs").addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (link?.pathname !== location.pathname || link.search !== location.search || !isPhone()) return;
  event.preventDefault();
  go(link);
});
// The log is only moved out of sight, so that a screen reader still reads out new entries.
byId("log-pane").addEventListener("focusin", ({ target }) => showPaneOf(target));
byId("screens")?.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
addEventListener("popstate", followAddress);
followAddress();
