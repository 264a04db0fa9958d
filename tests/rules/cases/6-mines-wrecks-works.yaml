- case: 6.1a
  says: Mines attack at 2-1 with no modifier, end the steps, and send the unit back.
  terrain: {C3: w}
  german: {pz: panther at C2}
  russian_has: {mines: [C3]}
  orders: {pz: move C3 C4}
  die: 1
  expect:
    told: {german: "none on pz, 2-1 +0, hits 1"}
    path: {pz: C3 C2}
    ends: {pz: move minefield on 1}
    knows: {german: mines C3}

- case: 6.1b
  says: They attack again on each later fire increment, and the unit cannot fire.
  german: {foot: rifle at C2}
  russian: {lorry: truck at C5}
  russian_has: {mines: [C3]}
  turns: [{foot: move C3}, {foot: fire free}]
  expect: {attacked: {foot: 4 7}, moves: {foot: 8}, fires: {foot: 10 13 16}}

- case: 6.1c
  says: They hit the side that laid them, whose routes go round.
  russian: {a: t-34c at C2, b: t-34c at C2}
  russian_has: {mines: [C3]}
  orders: {a: move C3, b: move C4}
  expect: {attacked: {a: 1, b: none}, at: {b: C4}}

- case: 6.1d
  says: If the enemy has taken the hex behind it, the unit retreats to a free neighbour.
  german: {pz: panther at C2}
  russian: {tank: t-34c at C1}
  russian_has: {mines: [C3]}
  orders: {pz: move C3, tank: move C2}
  expect: {path: {pz: C3 B2}}

- case: 6.1e
  says: A truck backs out of mines along the road, and so has no arrival to wait for.
  map: {roads: [[C1, C9]]}
  german: {lorry: truck at C1}
  russian_has: {mines: [C3]}
  orders: {lorry: move C9}
  expect: {moves: {lorry: 1 1 2}, arrives: {lorry: none}}

- case: 6.1f
  says: A unit set up in the enemy's mines finds them at once, and may drive out unharmed.
  german: {pz: panther at C3}
  russian_has: {mines: [C3]}
  orders: {pz: move C4}
  expect: {knows: {german: mines C3}, attacked: {pz: none}}

- case: 6.2a
  says: Four rolls of 1 clear a minefield.
  table: [[face, known], [1, none], [2, mines C3]]
  russian: {sappers: engineer at C2}
  russian_has: {mines: [C3]}
  orders: {sappers: clear mines C3}
  die: $face
  expect: {knows: {russian: $known}}

- case: 6.2b
  says: The rolls add up over the game, and a cleared hex is safe.
  german: {sappers: engineer at C2, pz: panther at C2}
  russian_has: {mines: [C3]}
  turns: [{sappers: clear mines C3 3 times}, {sappers: clear mines C3, pz: "wait until 6, then move C3"}]
  die: 1
  expect: {ends: {sappers: clear_mines done on 4}, attacked: {pz: none}, at: {pz: C3}}

- case: 6.3a
  says: A wreck blocks the road, unless it is at a ford or the vehicle had pulled off.
  table: [[ground, order, moves], [., fire hold, 1 2], [f, fire hold, 1 1], [., pull off, 1 1]]
  terrain: {C4: $ground}
  map: {roads: [[C1, C9]]}
  german: {pz: panther at C2}
  russian: {carrier: halftrack at C4}
  turns: [{pz: fire free, carrier: $order}, {pz: move C3 C4}]
  expect: {moves: {pz: $moves}, knows: {german: wreck C4}}

- case: 6.3b
  says: A tracked unit removes one for 3 MF.
  german: {pz: panther at C2}
  russian: {carrier: halftrack at C3}
  turns: [{pz: fire free}, {pz: clear wreck C3}]
  expect: {ends: {pz: clear_wreck done on 4}, knows: {german: none}}

- case: 6.3c
  says: A Russian wreck leaves room for one unit.
  german: {a: panther at C2, b: panther at C2}
  russian: {carrier: halftrack at C3}
  turns: [{a: fire free}, {a: move C3, b: move C3}]
  expect: {at: {a: C3, b: C2}}

- case: 6.3d
  says: A German wreck leaves room for two German units.
  german: {a: panther at C2, b: panther at C2, c: panther at C2, carrier: halftrack at C3 with 3 hits}
  russian: {gun: at-76 at C5}
  turns: [{gun: "shoot 1"}, {a: move C3, b: move C3, c: move C3}]
  expect: {at: {a: C3, b: C3, c: C2}}

- case: 6.3e
  says: Two Russian wrecks close a hex, but a ford always admits one unit.
  table: [[ground, path], [., B2 B3 C4], [f, C3 C4]]
  terrain: {C3: $ground}
  german: {pz: panther at C2}
  russian: {a: halftrack at C3, b: halftrack at C3}
  turns: [{pz: fire free}, {pz: move C4}]
  expect: {path: {pz: $path}}

- case: 6.3f
  says: A truck leaves no wreck.
  german: {pz: panther at C2}
  russian: {lorry: truck at C3}
  orders: {pz: fire free}
  expect: {status: {lorry: destroyed}, knows: {german: none}}

- case: 6.3g
  says: A hex choked with wrecks may be ordered cleared and then entered.
  german: {pz: panther at C9}
  russian: {one: halftrack at C10, two: halftrack at C10}
  turns: [{pz: fire free}, {pz: "clear wreck C10, then move C10"}]
  expect: {moves: {pz: 6}}

- case: 6.4a
  says: A block cancels the road, and costs a unit's whole MF.
  map: {roads: [[C1, C9]]}
  german: {pz: panther at C2}
  russian_has: {blocks: [C3]}
  orders: {pz: move C3}
  expect: {pays: {pz: 10}}

- case: 6.4b
  says: A fort's defence replaces its occupants', who count as armoured and share the result.
  german: {pz: tiger-2 at C1}
  russian: {a: at-45 at C4, b: rifle at C4}
  russian_has: {forts: [{at: C4, defence: 20}]}
  orders: {pz: "shoot 1"}
  die: 1
  expect: {first_attack: {pz: direct 2-1 +0}, hits: {a: 1, b: 1}}
