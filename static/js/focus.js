// When what has the focus leaves the page, the focus goes to the nearest thing that is left.

const CONTROLS = ":is(a[href], button, input, select, textarea, summary):not(:disabled, [type=hidden])";

const live = document.getElementById("live");
let last;

const nameOf = (control) => control.ariaLabel ?? control.textContent.trim();

function* idsAround(element) {
  for (; element; element = element.parentElement) if (element.id) yield element.id;
}

document.addEventListener("focusin", ({ target }) => {
  if (target.closest("dialog")) return;
  last = { control: target, name: nameOf(target), ids: [...idsAround(target)] };
});

function restore() {
  const isLost = document.activeElement === document.body || document.activeElement.closest("dialog:not([open])");
  if (!last || !isLost) return;
  if (last.control.isConnected && last.control.offsetParent && !last.wasMoved) return;
  const around = last.ids.map((id) => document.getElementById(id)).filter(Boolean);
  const near = around.flatMap((each) => [...each.querySelectorAll(CONTROLS)]).filter((each) => each.offsetParent);
  // A field would call up a phone's keyboard, and another button could take a second Enter.
  const heir = near.find((each) => each === last.control || (each.matches("button") && nameOf(each) === last.name));
  const place = around.find((each) => each.offsetParent) ?? live;
  if (!heir && !place.hasAttribute("tabindex")) place.tabIndex = -1;
  (heir ?? place).focus({ preventScroll: true });
}

export function keepingFocus(change) {
  const wasFocused = document.activeElement === last?.control;
  change();
  if (wasFocused) last.wasMoved = document.activeElement !== last.control;
  restore();
}

document.getElementById("drawer").addEventListener("close", restore);
