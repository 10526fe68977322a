// This module makes new or just-tapped buttons ignore taps briefly, so that a double tap acts once.

const DOUBLE_TAP = 450;
const SINGLE_USE = 'button[hx-sync="this:drop"]';

const actionOf = (button) => `${button.getAttribute("hx-post")} ${button.getAttribute("hx-vals")}`;
const buttonAt = ({ clientX, clientY }) => document.elementFromPoint(clientX, clientY)?.closest(SINGLE_USE);
let lastTap;

export function ignoreTaps(element, milliseconds = DOUBLE_TAP) {
  element.toggleAttribute("data-ignore-taps", true);
  clearTimeout(element.tapTimer);
  element.tapTimer = setTimeout(() => element.removeAttribute("data-ignore-taps"), milliseconds);
}

// A redraw can change what a button does, such as whose turn it ends, or move one under the finger.
export function guardChangedButtons(root, redraw) {
  const buttons = () => [...root.querySelectorAll(`${SINGLE_USE}[hx-post]`)];
  const actions = new Map(buttons().map((button) => [button, actionOf(button)]));
  redraw();
  for (const button of buttons()) if (actions.get(button) !== actionOf(button)) ignoreTaps(button);
  const underFinger = performance.now() - lastTap?.timeStamp < DOUBLE_TAP && buttonAt(lastTap);
  if (underFinger) ignoreTaps(underFinger);
}

// `hx-sync` is not enough: on a fast network the first tap is answered before the second lands.
function dropSecondTap(event) {
  const button = event.target.closest(SINGLE_USE);
  if (!button) return;
  if (event.detail > 1 || button.matches("[data-ignore-taps]")) return event.stopPropagation();
  if (!button.matches("[hx-post]")) return;
  lastTap = event;
  ignoreTaps(button);
}
document.addEventListener("click", dropSecondTap, { capture: true });
