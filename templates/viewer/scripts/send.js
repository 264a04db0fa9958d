// Hands the finished orders over: as a ready reply, to the clipboard, or as a file.

import { button, byId, fill, html } from "./dom.js";
import { ordersText } from "./language.js";

const LONGEST_LINK = 1900; // some mail programs silently cut a longer one short

function mailLink({ to, subject }, body) {
  const address = encodeURIComponent(to).replace("%40", "@");
  const lines = encodeURIComponent(body.replaceAll("\n", "\r\n"));
  return `mailto:${address}?subject=${encodeURIComponent(subject)}&body=${lines}`;
}

function tell(news) {
  fill(byId("sent"), news);
}

/** The clipboard API is closed to pages that a phone opens from a mail, and this is not. */
function copy(news) {
  const field = byId("orders-text");
  field.focus({ preventScroll: true });
  field.setSelectionRange(0, field.value.length);
  tell(document.execCommand("copy") ? news : "The orders are selected: copy them by hand.");
}

function save(text) {
  const href = `data:application/yaml;charset=utf-8,${encodeURIComponent(text)}`;
  html("a", { href, download: "orders.yaml" }).click();
  tell("Attach orders.yaml to your reply.");
}

function replyButton(reply, text) {
  const attributes = { id: "reply", class: "button primary" };
  const href = mailLink(reply, text);
  if (href.length <= LONGEST_LINK) return html("a", { ...attributes, href }, "Open a reply");
  const onclick = () => copy("Too long for a link, so they are copied: paste them into the reply.");
  const empty = mailLink(reply, "");
  return html("a", { ...attributes, href: empty, onclick }, "Copy, and open a reply to paste into");
}

function reminders(force, goTo) {
  const idle = force.units.filter(
    ({ id, absent, carrier, abilities }) =>
      !absent && !carrier && (force.turn || abilities.deploy) && !force.steps(id).length,
  );
  const remarks = (kind, action) =>
    force
      .remarks(kind)
      .map(({ id, words }) =>
        html("p", { class: `note ${kind}` }, [`${id}: ${words}`, button(action, () => goTo(id))]),
      );
  return [
    remarks("fault", "Mend"),
    remarks("proviso", "Look"),
    idle.length > 0 &&
      html(
        "p",
        { class: "note" },
        `${force.turn ? "No steps to take" : "Placed for you"}: ${idle.map(({ id }) => id).join(", ")}.`,
      ),
  ];
}

/** `goTo(id)` opens a unit's orders. */
export function showOrders(force, goTo) {
  const text = ordersText(force);
  const { draft, reply } = force;
  const onchange = (event) => draft.setReady(event.target.checked);
  const ready = html("input", { type: "checkbox", checked: draft.orders.ready && "", onchange });
  const rows = text.split("\n").length + 1;
  fill(byId("send"), [
    html("h2", {}, `Orders for ${force.turn ? `turn ${force.turn}` : "setting up"}`),
    force.due && html("p", { class: "note" }, `Due: ${force.due}`),
    reminders(force, goTo),
    !force.remarks("fault").length &&
      html("div", { class: "chips" }, [
        reply.to && replyButton(reply, text),
        button("Copy", () => copy("Copied. Paste them at the top of your reply."), { id: "copy" }),
        button("Save", () => save(text), { id: "save" }),
      ]),
    html("p", { id: "sent", role: "status" }),
    html("textarea", { id: "orders-text", readonly: "", rows, "aria-label": "Your orders" }, text),
    html("label", { class: "check" }, ready, "Ready: play the turn once both sides' orders are in"),
    html("p", { class: "note" }, [
      "Nothing is sent until you mail it. The times drawn here assume a clear road; ",
      "your receipt allows for your other units. A second mail changes only the units that it names, ",
      "unless its first line is “clear”.",
    ]),
  ]);
}
