// Keys for what a GM does most. Each works only while the focus is on no field.

const TYPING = "input:not([type=checkbox], [type=radio]), textarea, select";

const drawer = document.getElementById("drawer");
const switchedOn = document.getElementById("use-keys");
const keys = document.getElementById("keys");

const SHORTCUTS = {
  d: () => document.querySelector(".dice-box [name=dice]").focus(),
  n: () => document.querySelector(".turn .primary")?.click(),
  "?": () => keys.togglePopover(),
};

document.addEventListener("keydown", (event) => {
  const { key, target, ctrlKey, metaKey, altKey, repeat } = event;
  if (key === "Escape" && target.matches(TYPING) && !drawer.open && !event.defaultPrevented) target.blur();
  const shortcut = SHORTCUTS[key.toLowerCase()];
  const isMeant = !(ctrlKey || metaKey || altKey || repeat || target.matches(TYPING));
  if (!shortcut || !isMeant || drawer.open || !switchedOn.checked) return;
  event.preventDefault();
  shortcut();
});

// Speech input types letters by accident, so keys without a modifier can be switched off.
switchedOn.checked = localStorage.getItem("use keys") !== "false";
switchedOn.addEventListener("change", () => localStorage.setItem("use keys", switchedOn.checked));
