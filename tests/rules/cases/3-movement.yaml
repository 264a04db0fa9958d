- case: 3.1a
  says: A unit spends 1 MF on each of its movement increments.
  german: {pz: tiger-1 at C1}
  orders: {pz: move C20}
  expect: {at: {pz: C9}}

- case: 3.2a
  says: What each kind of unit pays to go from one terrain into another.
  table:
    - [from, into, tank, car, horse, truck, foot]
    - [., ., 1, 1, 1, 2, 1]
    - [., w, 1, 1, 1, 2, 1]
    - [., t, 1, 1, 1, 2, 1]
    - [., h, 1, 1, 1, 2, 1]
    - [., g, 1, 1, 1, 2, 1]
    - [., f, 1, 1, 1, 2, 1]
    - [., s, 2, 2, 2, 3, 1]
    - [s, ., 2, 2, 2, 3, 1]
    - [s, h, 2, 2, 2, 3, 1]
    - [s, s, 3, 3, 3, 4, 1]
    - [g, ., 4, 4, 4, 5, 1]
    - [g, s, 5, 5, 5, 6, 1]
    - [g, g, 1, 1, 1, 2, 1]
    - [g, f, 1, 1, 1, 2, 1]
  terrain: {C2: $from, C3: $into, E2: $from, E3: $into, G2: $from, G3: $into}
  russian: {tank: t-34c at C2, car: halftrack at C2, horse: cavalry at E2, lorry: truck at E2, foot: rifle at G2}
  orders: {tank: move C3, car: move C3, horse: move E3, lorry: move E3, foot: move G3}
  expect: {pays: {tank: $tank, car: $car, horse: $horse, lorry: $truck, foot: $foot}}

- case: 3.2b
  says: Who can cross a green side, or enter a swamp or pond.
  table:
    - [from, into, type, cost]
    - [w, w, t-34c, 3]
    - [w, w, su-85, 3]
    - [w, w, cavalry, 1]
    - [w, w, halftrack, barred]
    - [w, w, wagon, barred]
    - [w, w, truck, barred]
    - [w, w, rifle, 1]
    - [., m, t-34c, barred]
    - [., m, halftrack, barred]
    - [., m, cavalry, barred]
    - [., m, truck, barred]
    - [., m, rifle, 1]
    - [., p, t-34c, barred]
    - [., p, halftrack, barred]
    - [., p, cavalry, barred]
    - [., p, truck, barred]
    - [., p, rifle, barred]
  terrain: {C2: $from, C3: $into}
  russian: {unit: $type at C2}
  orders: {unit: move C3}
  expect: {pays: {unit: $cost}}

- case: 3.2c
  says: A farther hex is reached by the quickest way, here a road.
  map: {roads: [[D2, D12]]}
  german: {lorry: truck at C2}
  orders: {lorry: move C12}
  expect: {path: {lorry: D2 D3 D4 D5 D6 D7 D8 D9 D10 D11 C12}}

- case: 3.3a
  says: A unit is in the new hex at once, and starts nothing else until it arrives.
  terrain: {C2: g}
  german: {pz: panther at C2}
  orders: {pz: "wait 1, then move C3 C4"}
  expect: {moves: {pz: 2 9}, arrives: {pz: 7}}

- case: 3.3b
  says: It may fire meanwhile, which delays its arrival.
  terrain: {C2: g}
  german: {pz: panther at C2}
  russian: {tank: js-3 at C11}
  orders: {pz: "wait 1, then move C3, fire free"}
  expect: {arrives: {pz: 10}}

- case: 3.4a
  says: A road gives two hexes an increment, whatever the terrain.
  terrain: {C3: w, C4: w, C5: s, C6: m, C7: p}
  map: {roads: [[C2, C12]]}
  german: {lorry: truck at C2}
  orders: {lorry: move C8}
  expect: {moves: {lorry: 1 1 2 2 3 3}}

- case: 3.4b
  says: A column keeps its speed.
  map: {roads: [[C1, C30]]}
  russian: {a: truck at C1, b: truck at C2, c: truck at C3}
  orders: {a: move C30, b: move C30, c: move C30}
  expect: {at: {a: C25, b: C26, c: C27}}

- case: 3.4c
  says: A unit pays the terrain cost to enter a hex where another is on the road.
  map: {roads: [[C1, C9]]}
  german: {parked: truck at C3, lorry: truck at C2}
  orders: {lorry: move C5}
  expect: {moves: {lorry: 1 3 3}, arrives: {lorry: 2}}

- case: 3.4d
  says: Where the terrain is barred it waits.
  terrain: {C2: w, C3: w}
  map: {roads: [[C1, C9]]}
  german: {parked: truck at C3, lorry: truck at C2}
  orders: {lorry: move C3, parked: "wait until 5, then move C5"}
  expect: {moves: {lorry: 5}}

- case: 3.4e
  says: Of two that enter together, the lower id gets the road rate.
  map: {roads: [[C1, C9]]}
  german: {a: panther at C2, b: panther at C2}
  orders: {a: move C4, b: move C4}
  expect: {moves: {a: 1 1, b: 1 2}}

- case: 3.4f
  says: Infantry set up on a road hex is not on the road.
  map: {roads: [[C1, C9]]}
  german: {foot: rifle at C3, pz: panther at C2}
  orders: {pz: move C4}
  expect: {moves: {pz: 1 1}}

- case: 3.5a
  says: Others pass on the very increment on which a unit pulls off.
  map: {roads: [[C1, C9]]}
  german: {slow: hetzer at C3, pz: panther at C2}
  orders: {slow: pull off, pz: move C4}
  expect: {moves: {pz: 1 1}, notes: {slow: pulled_off on 1}}

- case: 3.6a
  says: A hex holds three German units.
  german: {a: panther at C3, b: panther at C3, c: panther at C2, d: panther at C2}
  orders: {c: move C3, d: move C3}
  expect: {at: {c: C3, d: C2}, notes: {d: held_up on 1}}

- case: 3.6b
  says: It holds two Russian units, and a carrier with its passenger is one.
  russian: {a: truck at C3, foot: rifle aboard a, b: t-34c at C2, c: t-34c at C2}
  orders: {b: move C3, c: move C3}
  expect: {at: {b: C3, c: C2}}

- case: 3.6c
  says: After a whole turn's wait a unit looks for a way round.
  russian: {a: truck at C3, b: truck at C3, tank: t-34c at C2}
  turns: [{tank: move C4}, {}]
  expect: {path: {tank: B2 B3 C4}}

- case: 3.6d
  says: Or it ends its steps and says why.
  russian: {a: truck at C3, b: truck at C3, tank: t-34c at C2}
  turns: [{tank: move C3}, {}]
  expect: {ends: {tank: move hex_full on 1}}

- case: 3.6e
  says: Repeating the order does not start the turn of waiting again.
  russian: {tank: t-34c at C2, a: rifle at C3, b: rifle at C3}
  turns: [{tank: move C5}, {tank: move C5}]
  expect: {at: {tank: C5}}

- case: 3.7a
  says: A failed try spots all that is there, and ends the unit's steps.
  terrain: {C3: w}
  german: {pz: panther at C2}
  russian: {foot: rifle at C3, gun: at-45 at C3}
  orders: {pz: "move C3, then move D2"}
  expect: {at: {pz: C2}, ends: {pz: move enemy_in_hex on 1}, sees: {german: "C3 type, C3 type"}}

- case: 3.7b
  says: It gets in if the enemy leaves in the same pulse.
  german: {pz: panther at C2}
  russian: {tank: t-34c at C3}
  orders: {pz: move C3, tank: move C4}
  expect: {at: {pz: C3, tank: C4}}

- case: 3.7c
  says: Enemies that try to swap hexes both fail.
  german: {pz: panther at C2}
  russian: {tank: t-34c at C3}
  orders: {pz: move C3, tank: move C2}
  expect: {ends: {pz: move enemy_in_hex on 1, tank: move enemy_in_hex on 1}}

- case: 3.8a
  says: Only those in a contested hex fire. After one round both withdraw.
  german: {pz: tiger-1 at C2, other: tiger-1 at D2}
  russian: {tank: kv-85 at C4}
  orders: {pz: "move C3 D3", tank: move C3}
  expect:
    first_attack: {pz: contest 2-1 +0, tank: contest 2-1 +0, other: none}
    at: {pz: C2, tank: C4}
    ends: {pz: move withdrew on 1}

- case: 3.8b
  says: The unit that stays longer keeps the hex, and goes on after its forfeit.
  german: {pz: tiger-1 at C2}
  russian: {tank: kv-85 at C4}
  orders: {pz: "move C3 D3, contest hold", tank: "move C3, contest 2"}
  expect: {fires: {pz: 1 1}, moves: {pz: 1 5}, at: {tank: C4}}

- case: 3.8c
  says: Infantry facing armour uses the figures of a close assault.
  german: {pz: jgdpz-5 at C2}
  russian: {foot: smg at C4}
  orders: {pz: "wait until 8, then move C3", foot: move C3}
  expect: {first_attack: {foot: contest 1-2 -2}}

- case: 3.8d
  says: If neither can score, both withdraw.
  german: {a: truck at C2}
  russian: {b: truck at C4}
  orders: {a: "move C3, contest hold", b: "move C3, contest hold"}
  expect: {at: {a: C2, b: C4}}

- case: 3.8e
  says: With the enemy in the hex behind it, a unit goes to a free neighbour.
  german: {pz: tiger-1 at C2}
  russian: {tank: kv-85 at C4, other: kv-85 at C1}
  orders: {pz: move C3, tank: move C3, other: move C2}
  expect: {at: {pz: B2, other: C2}}

- case: 3.8f
  says: With none, it is lost.
  terrain: {B2: p, B3: p, D2: p, D3: p}
  german: {pz: tiger-1 at C2}
  russian: {tank: kv-85 at C4, other: kv-85 at C1}
  orders: {pz: move C3, tank: move C3, other: move C2}
  expect: {status: {pz: destroyed}}

- case: 3.8g
  says: A contest on a fire increment leaves a unit its ordinary shot.
  german: {pz: tiger-2 at C1}
  russian: {tank: kv-85 at C3}
  orders: {pz: "wait 3, then move C2, fire free", tank: "wait 3, then move C2"}
  expect: {fires: {pz: 4 4 7 10 13 16}}

- case: 3.9a
  says: A tank shoves trucks off the road.
  map: {roads: [[C1, C9]]}
  german: {pz: panther at C2}
  russian: {lorry: truck at C3}
  orders: {pz: move C3}
  expect: {at: {pz: C3, lorry: B2}, notes: {lorry: pushed on 1}, moves: {lorry: none}}

- case: 3.9b
  says: An armoured car cannot, nor can a tank off the road.
  table: [[type, from], [puma, C2], [panther, D2]]
  map: {roads: [[C1, C9]]}
  german: {unit: $type at $from}
  russian: {lorry: truck at C3}
  orders: {unit: move C3}
  expect: {at: {unit: $from, lorry: C3}}

- case: 3.9c
  says: A truck with nowhere to go is lost, with its passenger.
  terrain: {B2: m, B3: m, D2: m, D3: m, C4: m}
  map: {roads: [[C1, C3]]}
  german: {pz: panther at C2, foot: rifle at C2}
  russian: {lorry: truck at C3, gun: at-45 aboard lorry}
  orders: {pz: move C3}
  expect: {status: {lorry: destroyed, gun: destroyed}}

- case: 3.10a
  says: Loading and unloading each take one of the carrier's movement increments.
  german: {carrier: halftrack at C2, gun: at-50 at C2}
  orders: {carrier: "load gun, then move C4, then unload, then move C5"}
  expect: {moves: {carrier: 2 4 7, gun: none}, at: {gun: C4}}

- case: 3.10b
  says: A tank carries units on foot, but tows no gun.
  german: {pz: panther at C2, gun: at-50 at C2}
  orders: {pz: load gun}
  refused: cannot carry gun

- case: 3.10c
  says: A passenger does not fire, is not seen, and takes its carrier's hits.
  german: {gun: at-75 at C1}
  russian: {tank: t-34c at C4, foot: guards aboard tank}
  orders: {gun: "shoot 1", foot: fire free}
  die: 1
  expect: {hits: {tank: 1, foot: 1}, fires: {foot: none}, sees: {german: C4 type}}

- case: 3.10d
  says: A passenger that outlives its carrier is left in the hex.
  german: {gun: at-75 at C1}
  russian: {tank: t-34c at C4 with 3 hits, foot: guards aboard tank}
  orders: {gun: "shoot 1"}
  die: 1
  expect: {status: {tank: destroyed, foot: active}, contacts: {german: "1 C4 destroyed, 2 C4 type"}}

- case: 3.10e
  says: A carrier waits for a passenger who is on the way.
  german: {lorry: truck at C2, foot: rifle at C3}
  orders: {lorry: load foot, foot: move C2}
  expect: {notes: {lorry: loaded on 9}}

- case: 3.10f
  says: It cannot unload into a full hex.
  russian: {lorry: truck at C2, foot: rifle aboard lorry, tank: t-34c at C2}
  orders: {lorry: unload, tank: "wait until 5, then move C3"}
  expect: {notes: {lorry: "held_up on 1, unloaded on 5"}}
