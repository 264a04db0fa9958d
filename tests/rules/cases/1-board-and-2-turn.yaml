- case: 1.1a
  says: B1 touches A1, A2, C1, C2 and B2.
  table: [[hex], [A1], [A2], [C1], [C2], [B2]]
  german: {pz: panther at B1}
  orders: {pz: move $hex}
  expect: {path: {pz: $hex}}

- case: 1.1b
  says: Column AA follows column Z.
  german: {pz: panther at Y9}
  orders: {pz: move Z9 AA10}
  expect: {path: {pz: Z9 AA10}}

- case: 1.2a
  says: Woods and towns are cover, on a hilltop too. Nothing else is.
  table: [[ground, seen], [w, none], [t, none], [W, none], [T, none], [h, C5 type], [s, C5 type], [f, C5 type], [m, C5 type]]
  terrain: {C5: $ground}
  german: {pz: panther at C2}
  russian: {foot: rifle at C5}
  expect: {sees: {german: $seen}}

- case: 1.3a
  says: A line through one lone hex of woods or town is blocked.
  table: [[ground], [w], [t]]
  terrain: {C3: $ground}
  german: {pz: panther at C1}
  russian: {tank: t-34c at C5}
  expect: {sees: {german: none, russian: none}}

- case: 1.3b
  says: Adjacent town hexes are joined by road.
  terrain: {C2: t, C3: t, C4: t}
  german: {lorry: truck at C2}
  orders: {lorry: move C4}
  expect: {moves: {lorry: 1 1}}

- case: 1.3c
  says: A map can take the colour off a side.
  terrain: {C2: w, C3: w}
  map: {hexsides: {none: [C2/C3]}}
  german: {car: puma at C2}
  orders: {car: move C3}
  expect: {pays: {car: 1}}

- case: 1.4a
  says: A towed unit cannot move by itself.
  table: [[type], [at-75], [mortar-120], [cp]]
  german: {gun: $type at C2}
  orders: {gun: move C3}
  refused: cannot move

- case: 1.4b
  says: A light mortar goes on foot, so it can enter a swamp.
  terrain: {C3: m}
  german: {tube: mortar-81 at C2}
  orders: {tube: move C3}
  expect: {moves: {tube: 8}}

- case: 2.1a
  says: There are five fire increments.
  german: {pz: panther at C1}
  russian: {tank: js-3 at C9}
  orders: {pz: fire free}
  expect: {fires: {pz: 4 7 10 13 16}}

- case: 2.2a
  says: Movement increments follow from the movement factor.
  table:
    - [mf, increments]
    - [1, 8]
    - [2, 4 12]
    - [3, 3 8 13]
    - [4, 2 6 10 14]
    - [5, 3 6 9 12 15]
    - [6, 1 4 7 9 12 15]
    - [7, 1 3 6 8 10 13 15]
    - [8, 1 3 5 7 9 11 13 15]
    - [9, 1 3 4 6 8 10 12 13 15]
    - [10, 1 2 4 6 7 9 10 12 14 15]
    - [11, 1 2 4 5 7 8 9 11 12 14 15]
    - [12, 1 2 3 5 6 7 9 10 11 13 14 15]
    - [13, 1 2 3 4 6 7 8 9 10 12 13 14 15]
    - [14, 1 2 3 4 5 6 7 9 10 11 12 13 14 15]
    - [15, 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15]
    - [16, 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16]
  scenario: {counters: {german: {panther: {move: $mf}}}}
  german: {pz: panther at E2}
  orders: {pz: move E28}
  expect: {moves: {pz: $increments}}

- case: 2.3a
  says: Only a unit that moved at road rate takes part in the second pulse.
  map: {roads: [[C3, C9]]}
  german: {pz: panther at C2}
  orders: {pz: move C3 C4 C5}
  expect: {moves: {pz: 1 2 2}}

- case: 2.3b
  says: Movement comes before fire, so a target that leaves range on 4 is safe.
  german: {gun: at-50 at C1}
  russian: {tank: t-34c at C4}
  orders: {gun: fire free, tank: move C7}
  expect: {moves: {tank: 1 2 4}, fires: {gun: none}}

- case: 2.4a
  says: A unit destroyed by fire still fires.
  german: {pz: panther at C1}
  russian: {gun: su-76 at C3}
  scenario: {counters: {russian: {su-76: {defence: 1}}}}
  orders: {pz: fire free, gun: fire free}
  expect: {status: {gun: destroyed}, fires: {gun: 4}}

- case: 2.4b
  says: A unit destroyed by fire does not assault.
  german: {gun: hummel at C1, pz: panther at C6}
  russian: {foot: recon at C7}
  orders: {gun: fire free, foot: assault C6}
  die: 1
  expect: {status: {foot: destroyed}, fires: {foot: none}}

- case: 2.4c
  says: Two full hexes can change places.
  russian: {a: t-34c at C2, b: t-34c at C2, c: t-34c at C3, d: t-34c at C3}
  orders: {a: move C3, b: move C3, c: move C2, d: move C2}
  expect: {moves: {a: 1, b: 1, c: 1, d: 1}}

- case: 2.4d
  says: One cancelled move cancels the move that counted on it.
  german: {pz: panther at C1}
  russian: {a: t-34c at C2, b: truck at C3, c: truck at C3}
  orders: {a: move C3, pz: move C2}
  expect: {at: {pz: C1, a: C2}, ends: {pz: move enemy_in_hex on 1}}

- case: 2.4e
  says: An assault is called off when fire destroys its target first, unless it was aimed at the hex.
  table: [[order, fires], [fire free, none], [assault contact-1, none], [assault C5 1 time, 4]]
  german: {pz: panther at C1, foot: smg at C4}
  russian: {carrier: halftrack at C5}
  orders: {pz: fire free, foot: $order}
  expect: {fires: {foot: $fires}}

- case: 2.5a
  says: An arrival and the rest of a move carry into the next turn.
  terrain: {C3: s}
  german: {pz: panther at C2}
  turns: [{pz: "wait until 15, then move C3 C4"}, {}]
  expect: {arrives: {pz: 1 4}, moves: {pz: 2}}

- case: 2.5b
  says: So does a forfeit.
  german: {pz: panther at C1}
  russian: {tank: js-3 at C9}
  turns: [{pz: fire free}, {pz: move D1}]
  expect: {moves: {pz: 2}}
