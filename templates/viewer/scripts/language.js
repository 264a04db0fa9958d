// Writes a draft in the plain-line order language.

export function stepWords(force, { verb, words, hex, unit, contact, count }) {
  if (words) return words;
  const number = count && force.verbs[verb].repeats ? `${count} times` : count;
  return [force.verbs[verb].words, hex, unit, contact, number].filter(Boolean).join(" ");
}

/** Runs of moves become one, naming just enough hexes to pin the route down as it is drawn. */
export function stepsWords(force, id) {
  const { legs, network } = force.itinerary(id);
  const phrases = [];
  legs.forEach(({ step, from, path, sure }, n) => {
    if (step.verb !== "move") return phrases.push(stepWords(force, step));
    const hexes = sure && path.length ? network.waypoints(from, path) : [step.hex];
    const opening = legs[n - 1]?.step.verb === "move" ? phrases.pop() : "move";
    phrases.push([opening, ...hexes].join(" "));
  });
  // Without "then", a first step that changes a posture would read as the posture itself.
  const lead = legs[0]?.step.verb === "posture" ? "then " : "";
  return lead + (phrases.join(", then ") || "stop");
}

function postureWords(postures) {
  const list = (key, names) => {
    if (!names.length) return `${key} none`;
    return key === "when" ? names.join(", ") : `${key} ${names.join(" ")}`;
  };
  // Whatever follows a "when" is part of it, so those come last.
  const { when, ...rest } = postures;
  return Object.entries(when ? { ...rest, when } : rest).map(([key, value]) =>
    Array.isArray(value) ? list(key, value) : value,
  );
}

/** Empty for a unit with no new orders. */
export function orderWords(force, id) {
  const { steps, postures } = force.draft.of(id);
  return [...(steps ? [stepsWords(force, id)] : []), ...postureWords(postures)].join(", ");
}

export function ordersText(force) {
  const { units, defaults, ready } = force.draft.orders;
  const common = postureWords(defaults).join(", ");
  const lines = [
    ...force.heading,
    `ready: ${ready}`,
    common && `defaults: ${common}`,
    ...Object.keys(units).map((id) => `${id}: ${orderWords(force, id) || "carry on"}`),
  ];
  return `${lines.filter(Boolean).join("\n")}\n`;
}
