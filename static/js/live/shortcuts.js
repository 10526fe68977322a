// This module runs the keyboard shortcuts, which work only while no field has the focus.

import "../forms/autosave.js"; // Its Escape handler has to run first.
import { byId } from "../shared.js";

const FIELD = "input:not([type=checkbox], [type=radio]), textarea, select";
const SHORTCUTS = {
  d: () => document.querySelector(".dice-box [name=dice]").focus(),
  n: () => document.querySelector(".turn [aria-keyshortcuts=N]")?.click(),
  "/": () => byId("open-search")?.click(),
  "?": () => byId("keys").showModal(),
};

// Speech input can type letters by accident, so the shortcuts can be switched off.
const enabled = byId("use-keys");
enabled.checked = localStorage.getItem("use keys") !== "false";
enabled.addEventListener("change", () => localStorage.setItem("use keys", enabled.checked));

document.addEventListener("keydown", (event) => {
  const { key, target, ctrlKey, metaKey, altKey, repeat } = event;
  if (document.querySelector("dialog[open]")) return;
  if (key === "Escape" && target.matches(FIELD) && !event.defaultPrevented) target.blur();
  const shortcut = SHORTCUTS[key.toLowerCase()];
  if (!shortcut || !enabled.checked || ctrlKey || metaKey || altKey || repeat || target.matches(FIELD)) return;
  event.preventDefault();
  shortcut();
});
