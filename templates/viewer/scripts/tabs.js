// The row of tabs that picks which panel shows. A tab's `data-tab` is its panel's id.

import { byId } from "./dom.js";

/** Returns a function that opens a tab by name. */
export function setUpTabs(onOpen) {
  const tabs = [...document.querySelectorAll("button[data-tab]")];
  const open = (name) => {
    document.body.dataset.tab = name;
    for (const tab of tabs) {
      tab.setAttribute("aria-pressed", tab.dataset.tab === name);
      byId(tab.dataset.tab).hidden = tab.dataset.tab !== name;
    }
    onOpen?.(name);
  };
  for (const tab of tabs) tab.onclick = () => open(tab.dataset.tab);
  return open;
}
