- case: 7.1a
  says: Each side scores by its own conditions.
  scenario: {turns: 1}
  german: {pz: panther at C1}
  russian: {lorry: truck at C4, foot: rifle at Z9}
  german_has: {victory: {kills: {transport: 2, any: 5}}}
  russian_has: {victory: {kills: 0, hold: {hexes: [Z9, Z10], points: 3}}}
  orders: {pz: fire free}
  expect: {result: {german: loses with 2, russian: wins with 3}}

- case: 7.2a
  says: Units are set up within their zones on turn 0, and then seen.
  german: {a: panther in C1-E3, b: panther in C1-E3}
  russian: {tank: t-34c at E8}
  orders: {a: "deploy E3, then move E4"}
  expect: {at: {a: E3, b: C1}, sees: {russian: "C1 class, E3 type"}}

- case: 7.2b
  says: Not outside them.
  german: {pz: panther in C1-E3}
  orders: {pz: deploy E4}
  refused: outside the set-up zone

- case: 7.2c
  says: A reinforcement enters on its turn, beside its hex if that is taken, and follows its orders.
  german: {pz: panther at C1 on turn 2}
  russian: {tank: t-34c at C1}
  turns: [{pz: move B3}, {}]
  expect: {notes: {pz: entered on 0}, path: {pz: B2 B3}}

- case: 7.2d
  says: A unit that leaves by the right edge scores, and so does its passenger.
  table: [[hex, result], [C1, wins with 4], [A3, draws with 0]]
  scenario: {turns: 1}
  german: {lorry: truck at C3, foot: rifle aboard lorry}
  german_has: {victory: {exit: {edge: north, points: 2}}}
  orders: {lorry: "move $hex, then exit"}
  expect: {status: {foot: exited}, result: {german: $result}}

- case: 7.2e
  says: A hex is held by the side that last ended a turn in it.
  scenario: {turns: 2}
  german: {pz: panther at C1}
  german_has: {victory: {hold: {hexes: [C2, C3], points: 1}}}
  turns: [{pz: move C2}, {pz: move C5}]
  expect: {result: {german: wins with 1}}

- case: 7.2f
  says: The game ends early only when a side has nothing left or to come.
  table: [[later, result], [truck at C5, wins with 2], [truck at C30 on turn 5, none]]
  german: {pz: panther at C1}
  russian_has: {units: {a: truck at C4, b: $later}}
  orders: {pz: fire free}
  expect: {result: {german: $result}}

- case: 7.2g
  says: A reinforcement does not enter a hex that wrecks have filled.
  german: {pz: panther at C4}
  russian: {one: halftrack at C1, two: halftrack at C1, tank: t-34c at C1 on turn 2}
  turns: [{pz: fire free}, {}]
  expect: {at: {tank: B1}}

- case: 7.3a
  says: A unit that panics does not fire.
  table: [[face, fires], [1, none], [2, 4 7 10 13 16]]
  german: {pz: lynx at C1}
  german_has: {panic: 2}
  orders: {pz: bombard C3}
  die: $face
  expect: {fires: {pz: $fires}}

- case: 7.3b
  says: One that panics as it starts to move goes at random instead.
  german: {pz: panther at C9}
  german_has: {panic: 4}
  orders: {pz: move C20}
  die: 2
  expect: {path: {pz: D8 E8}, ends: {pz: "move panic on 1, move done on 2"}}

- case: 8.1a
  says: A route goes straight for a minefield that the side does not know.
  german: {pz: panther at C1}
  russian_has: {mines: [C3]}
  orders: {pz: move C6}
  expect: {path: {pz: C2 C3 C2}}

- case: 8.1b
  says: An enemy's id is as unknown as any other word.
  german: {pz: panther at C1}
  russian: {tank: t-34c at C3}
  orders: {pz: follow tank}
  refused: You have no unit called tank

- case: 8.2a
  says: Odds and dice are shown only to one who knows the type of every enemy in the attack.
  table: [[hex, rolls], [C6, 3-1 +0], [C7, no rolls]]
  german: {pz: panther at C1}
  russian: {tank: t-34c at $hex}
  orders: {pz: fire free}
  die: 1
  expect: {told: {german: "pz on contact-1, $rolls, hits 1", russian: "contact-1 on tank, $rolls, hits 1"}}

- case: 8.2b
  says: Nor for his attack on a whole hex or on a unit in cover.
  table: [[ground, aim], [., hex], [w, unit]]
  terrain: {C2: $ground}
  german: {pz: panther at C1}
  russian: {tank: t-34c at C2}
  orders: {pz: "fire free, aim $aim"}
  die: 1
  expect: {told: {german: "pz on contact-1, no rolls, hits 1"}}

- case: 8.2c
  says: Of unseen fire he learns the direction and his own hits.
  table: [[hex, way], [F3, north], [H4, north-east], [H6, south-east], [F7, south], [D6, south-west], [D4, north-west]]
  terrain: {$hex: w}
  german: {pz: pzkw-4 at F5}
  russian: {gun: at-76 at $hex}
  orders: {gun: fire free}
  die: 1
  expect: {told: {german: "$way on pz, no rolls, hits 1"}}

- case: 8.3a
  says: With real dice, a fight elsewhere changes none of a unit's rolls.
  table: [[posture], [hold], [free]]
  seed: any seed
  german: {pz: panther at T1, other: panther at C1}
  russian: {tank: js-3 at T9, lorry: truck at C4}
  orders: {pz: fire free, other: fire $posture}
  expect: {dice: {pz: 4 5 2 5 1}}

- case: 8.3b
  says: Two targets in one hex get the same dice whichever has the lower id.
  table: [[tank, gun], [x, y], [y, x]]
  seed: stack
  german: {a: panther at C1, b: panther at C1}
  russian: {$tank: js-3 at C5, $gun: su-152 at C5}
  orders: {a: "shoot 1, targets contact-1", b: "shoot 1, targets contact-2"}
  expect: {dice: {a: 2, b: 5}}
