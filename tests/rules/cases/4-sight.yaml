- case: 4.1a
  says: Which sides block the line between C2 and C7, at each pair of levels. "." is ground, "s" slope and "h" hilltop.
  table:
    - [low, high, colour, side, seen]
    - [., ., green, C4/C5, none]
    - [., ., grey, C4/C5, none]
    - [., ., brown, C4/C5, none]
    - [., ., orange, C4/C5, none]
    - [., s, green, C2/C3, none]
    - [., s, grey, C2/C3, none]
    - [., s, green, C3/C4, type]
    - [., s, green, C6/C7, type]
    - [., s, brown, C6/C7, none]
    - [., s, orange, C4/C5, none]
    - [., h, green, C2/C3, none]
    - [., h, green, C3/C4, type]
    - [., h, brown, C3/C4, none]
    - [., h, brown, C4/C5, none]
    - [., h, brown, C5/C6, type]
    - [., h, orange, C6/C7, type]
    - [., h, orange, C4/C5, none]
    - [s, s, green, C2/C3, type]
    - [s, s, brown, C4/C5, none]
    - [s, s, orange, C4/C5, none]
    - [s, h, green, C2/C3, type]
    - [s, h, brown, C2/C3, type]
    - [s, h, orange, C6/C7, type]
    - [s, h, orange, C4/C5, none]
    - [h, h, green, C2/C3, type]
    - [h, h, brown, C4/C5, type]
    - [h, h, orange, C4/C5, type]
  terrain: {C2: $low, C7: $high}
  map: {hexsides: {$colour: [$side]}}
  german: {pz: panther at C2}
  russian: {tank: t-34c at C7}
  expect: {makes_out: {german: $seen, russian: $seen}}

- case: 4.1b
  says: Adjacent hexes always see each other.
  terrain: {C3: g}
  map: {hexsides: {brown: [C2/C3]}}
  german: {pz: panther at C2}
  russian: {tank: t-34c at C3}
  expect: {sees: {german: C3 type, russian: C2 type}}

- case: 4.1c
  says: A green side between two hilltop hexes blocks at every level.
  terrain: {C2: h, C3: h, C4: W, C5: h, C6: h}
  german: {pz: panther at C2}
  russian: {tank: t-34c at C6}
  expect: {sees: {german: none}}

- case: 4.1d
  says: A gully is hidden from the ground, but not from above.
  table: [[level, seen], [., none], [g, none], [s, type], [h, type]]
  terrain: {C2: $level, C5: g}
  german: {pz: panther at C2}
  russian: {tank: t-34c at C5}
  expect: {makes_out: {german: $seen, russian: $seen}}

- case: 4.1e
  says: A line along a side is clear if either hand is clear.
  table: [[left, right, seen], [w, ., type], [., w, type], [w, t, none], [w, w, none]]
  terrain: {D4: $left, D5: $right}
  german: {pz: panther at C5}
  russian: {tank: t-34c at E5}
  expect: {makes_out: {german: $seen, russian: $seen}}

- case: 4.1f
  says: A coloured side that it runs along counts as crossed.
  map: {hexsides: {brown: [D4/D5]}}
  german: {pz: panther at C5}
  russian: {tank: t-34c at E5}
  expect: {sees: {german: none}}

- case: 4.1g
  says: From a slope one sees over a wood, but not the hex just behind it.
  table: [[hex, seen], [C5, none], [C6, type]]
  terrain: {C2: s, C4: w}
  german: {pz: panther at C2}
  russian: {tank: t-34c at $hex}
  expect: {makes_out: {german: $seen}}

- case: 4.2a
  says: What is made out of a unit at rest, by range.
  table: [[hex, seen], [C6, type], [C7, class], [C11, class], [C12, none]]
  german: {pz: panther at C1}
  russian: {tank: t-34c at $hex}
  expect: {makes_out: {german: $seen}}

- case: 4.2b
  says: Movement shows out to the first range, until a movement increment passes without any.
  table: [[start, to, when, seen], [C17, C16, 15, movement], [C18, C17, 15, none], [C17, C16, 14, none]]
  german: {pz: panther at C1}
  russian: {tank: t-34c at $start}
  orders: {tank: "wait until $when, then move $to"}
  expect: {makes_out: {german: $seen}}

- case: 4.2c
  says: A unit counts as moving on an increment when it fires.
  german: {gun: at-88 at C1}
  russian: {lorry: truck at C14}
  orders: {gun: bombard C9}
  expect: {sees: {russian: C1 movement}}

- case: 4.3a
  says: In cover a vehicle is seen from the next hex, and infantry and guns not at all.
  table: [[type, hex, seen], [t-34c, C3, type], [truck, C3, type], [t-34c, C4, none], [rifle, C3, none], [cavalry, C3, none], [at-45, C3, none]]
  terrain: {$hex: w}
  german: {pz: panther at C2}
  russian: {unit: $type at $hex}
  expect: {makes_out: {german: $seen}}

- case: 4.3b
  says: Once found they stay spotted only while an enemy is adjacent.
  terrain: {C4: w}
  german: {pz: panther at C3}
  russian: {foot: rifle at C4}
  turns: [{pz: move C4}, {pz: move C2 C3}]
  expect: {contacts: {german: 1 C4 lost}}

- case: 4.3c
  says: Firing from cover does not reveal a unit.
  terrain: {C4: w}
  german: {pz: tiger-2 at C2}
  russian: {gun: at-76 at C4}
  orders: {gun: fire free}
  expect: {fires: {gun: 4 7 10 13 16}, contacts: {german: none}}

- case: 4.4a
  says: Digging in takes any two increments, and hides a vehicle from the next hex.
  terrain: {C6: w}
  german: {pz: panther at C2}
  russian: {tank: jsu-122 at C6}
  orders: {tank: dig in, pz: move C5}
  expect: {notes: {tank: dug_in on 2}, contacts: {german: none}}

- case: 4.4b
  says: It does not shake off an adjacent enemy.
  terrain: {C3: w}
  german: {pz: panther at C2}
  russian: {tank: t-34c at C3}
  orders: {tank: dig in}
  expect: {sees: {german: C3 type}}

- case: 4.4c
  says: Moving undoes it.
  terrain: {C3: w, C4: t}
  german: {pz: panther at C2}
  russian: {tank: "t-34c at C4, dug in"}
  orders: {tank: move C3}
  expect: {sees: {german: C3 type}}

- case: 4.4d
  says: It needs cover.
  german: {pz: panther at C2}
  orders: {pz: "move C5, then dig in"}
  refused: cannot dig in at C5, which is clear

- case: 4.5a
  says: Contacts are numbered in order of first sight, ties by hex.
  german: {pz: panther at C5}
  russian: {a: t-34c at C16, b: t-34c at E5, c: t-34c at A5}
  orders: {a: move C15}
  expect: {contacts: {german: "1 A5 type, 2 E5 type, 3 C15 class"}}

- case: 4.5b
  says: A contact seen again before the next turn ends keeps its number and what was learned.
  terrain: {C7: w}
  german: {pz: panther at C1}
  russian: {tank: t-34c at C6}
  turns: [{tank: move C7}, {tank: move D6 E7}]
  expect: {contacts: {german: 1 E7 type}}

- case: 4.5c
  says: After that it is a new contact, and the old one stays as last seen.
  terrain: {C7: w}
  german: {pz: panther at C1}
  russian: {tank: t-34c at C6}
  turns: [{tank: move C7}, {}, {tank: move D6 E7}]
  expect: {contacts: {german: "1 C6 lost, 2 E7 class"}}

- case: 4.5d
  says: Works are seen as stationary vehicles are, and mines not at all.
  terrain: {E2: w}
  german: {pz: panther at C1}
  russian_has: {blocks: [C11, C12, E2], forts: [D4], mines: [C2]}
  expect: {knows: {german: "block C11, fort D4"}}
