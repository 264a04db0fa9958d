// What is drawn over the terrain: shaded ground, paths, lines of fire and tags.

import { svg } from "./dom.js";
import { border, centre, outline } from "./hexes.js";

export function shade(hexes, kind) {
  return svg("path", { class: kind, d: hexes.map((hex) => outline(hex)).join("") });
}

/** Shaded, with a line round it. */
export function area(hexes, kind) {
  return svg("g", { class: `area ${kind}` }, [
    shade(hexes, "inside"),
    svg("path", { class: "edge", d: border(hexes) }),
  ]);
}

export function cursor(hex, kind = "") {
  return svg("path", { class: `cursor ${kind}`, d: outline(hex, 0.92) });
}

function arrowhead(from, to) {
  const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const transform = `translate(${to.x} ${to.y}) rotate(${angle})`;
  return svg("path", { class: "head", d: "M8 0L-18 -13L-12 0L-18 13z", transform });
}

/** A line through hexes, with an arrow at its end. */
export function trail(hexes, kind, colour) {
  if (hexes.length < 2) return null;
  const points = hexes.map(centre);
  const d = `M${points.map(({ x, y }) => `${x} ${y}`).join("L")}`;
  return svg("g", { class: `trail ${kind}`, color: colour }, [
    svg("path", { class: "casing", d }),
    svg("path", { class: "line", d }),
    arrowhead(...points.slice(-2)),
  ]);
}

/** A dashed line to a hex that a unit is to watch or attack. */
export function aim(from, to) {
  return [from !== to && trail([from, to], "aim"), cursor(to, "aim")];
}

/** A few characters in a pill, off the middle of a hex by `down`. */
export function tag(hex, text, kind = "", down = 0) {
  const { x, y } = centre(hex);
  const width = 16 + 12 * text.length;
  const pill = svg("g", { class: `tag grows ${kind}` }, [
    svg("rect", { x: -width / 2, y: down - 14, width, height: 28, rx: 14 }),
    svg("text", { y: down + 7 }, text),
  ]);
  return svg("g", { transform: `translate(${x} ${y})` }, pill);
}

export function placeName(hex, name) {
  const { x, y } = centre(hex);
  return svg("text", { class: "place", x, y: y + 72 }, name);
}

export function objective(hexes) {
  const star = ({ x, y }) => svg("text", { class: "star", x, y: y + 16 }, "★");
  return [area(hexes, "objective"), hexes.length < 8 && hexes.map(centre).map(star)];
}

export function numeral(hex, text) {
  const { x, y } = centre(hex);
  return svg("text", { class: "numeral", x, y: y + 12 }, text);
}

/** Wider than a counter, so that it shows from under one. */
export function burst({ hex, hit }) {
  const { x, y } = centre(hex);
  const points = Array.from({ length: 20 }, (_, n) => {
    const [reach, angle] = [n % 2 ? 44 : 70, (n * Math.PI) / 10];
    return `${reach * Math.cos(angle)},${reach * Math.sin(angle)}`;
  });
  const star = svg("polygon", {
    class: `burst grows ${hit ? "hit" : ""}`,
    points: points.join(" "),
  });
  return svg("g", { transform: `translate(${x} ${y})` }, star);
}

/** Fire from each of `origins`, and from each of `bearings` (in sixths) where none was seen. */
export function shot({ hex, origins, bearings, colour, indirect }) {
  const to = centre(hex);
  const unseen = bearings.map((sixth) => ({
    x: to.x + 130 * Math.sin((sixth * Math.PI) / 3),
    y: to.y - 130 * Math.cos((sixth * Math.PI) / 3),
  }));
  const flight = (from) => {
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    if (!length) return null;
    const along = (gap) => ({
      x: from.x + ((to.x - from.x) * gap) / length,
      y: from.y + ((to.y - from.y) * gap) / length,
    });
    const [start, end] = [along(30), along(length - 40)];
    const d = `M${start.x} ${start.y}L${end.x} ${end.y}`;
    return [
      svg("path", { class: "casing", d }),
      svg("path", { class: "line", d }),
      arrowhead(from, end),
    ];
  };
  return svg("g", { class: `shot ${indirect ? "indirect" : ""}`, color: colour }, [
    [...origins.map(centre), ...unseen].map(flight),
  ]);
}
