- case: 9.1a
  says: When each fire posture fires, for a unit that is done moving on 6.
  table: [[posture, fires], [free, 4 7 10 13 16], [stopped, 7 10 13 16], [return, none], [hold, none]]
  german: {pz: panther at C1}
  russian: {tank: js-3 at G4}
  orders: {pz: "move C5, fire $posture"}
  expect: {fires: {pz: $fires}}

- case: 9.1b
  says: Return fire lasts for the turn after an attack, and no longer.
  german: {pz: panther at C1}
  russian: {tank: js-3 at C5}
  turns: [{tank: "shoot 1"}, {pz: fire return}]
  expect: {fires: {pz: 4 7 10 13 16}}

- case: 9.1c
  says: Two turns later it has lapsed.
  german: {pz: panther at C1}
  russian: {tank: js-3 at C5}
  turns: [{tank: "shoot 1"}, {}, {pz: fire return}]
  expect: {fires: {pz: none}}

- case: 9.1d
  says: Units that cannot score alone fire if they can together.
  table: [[other, attack], [free, direct 1-1 +0], [hold, none]]
  german: {a: rifle at C1, b: security at C1}
  russian: {foot: recon at C4}
  orders: {a: fire free, b: fire $other}
  expect: {first_attack: {a: $attack}}

- case: 9.1e
  says: It takes the first of its targets that it can hurt, or else the one that it would hurt most.
  table: [[targets, victim], [tank, tank], [contact-1, tank], [C4, tank], [infantry tank, tank], [gun, lorry]]
  german: {pz: panther at C1}
  russian: {tank: js-3 at C4, lorry: truck at D4, foot: guards at E4}
  orders: {pz: "fire free, targets $targets"}
  expect: {first_target: {pz: $victim}}

- case: 9.1f
  says: It does not fire beyond its max range.
  table: [[range, fires], [3, 4 7], [2, none]]
  german: {pz: panther at C1}
  russian: {lorry: truck at C4}
  orders: {pz: "fire free, max range $range"}
  expect: {fires: {pz: $fires}}

- case: 9.1g
  says: Infantry close assaults when that promises more than fire.
  german: {foot: smg at C1}
  russian: {gun: at-45 at C2}
  orders: {foot: fire free}
  expect: {first_attack: {foot: assault 2-1 -2}}

- case: 9.1h
  says: An unidentified tank is reckoned at defence 10, whatever it is.
  table: [[firer, type, fires], [hetzer, su-76, 4], [hetzer, su-152, 4], [gw-38, su-76, none], [gw-38, su-152, none]]
  scenario: {counters: {russian: {su-76: {defence: 2}}}}
  german: {pz: $firer at C1}
  russian: {tank: $type at C8}
  orders: {pz: "shoot 1"}
  expect: {fires: {pz: $fires}}

- case: 9.1i
  says: Units leave a target that others are already expected to destroy.
  german: {a: panther at C1, b: panther at C1}
  russian: {carrier: halftrack at C4, tank: t-34c at D4}
  orders: {a: fire free, b: fire free}
  expect: {first_target: {a: carrier, b: tank}}

- case: 9.2a
  says: What a moving unit does on sighting a new enemy five hexes off.
  table: [[posture, hex, ends], [halt, C5, move contact on 6], [pause, C5, none], [continue, C8, move done on 10], [withdraw, C4, move contact on 6]]
  scenario: {spotting: [5, 5, 5]}
  german: {pz: panther at C1}
  russian: {lorry: truck at C10}
  orders: {pz: "move C8, on contact $posture"}
  expect: {at: {pz: $hex}, ends: {pz: $ends}}

- case: 9.2b
  says: A paused unit goes on when it sees no enemy.
  scenario: {spotting: [5, 5, 5]}
  german: {pz: panther at C1}
  russian: {tank: t-34c at C10}
  orders: {pz: "move C8, on contact pause", tank: "wait until 11, then move C20"}
  expect: {notes: {pz: "paused on 6, resumed on 11"}, at: {pz: C8}}

- case: 9.2c
  says: An enemy that was in sight as the turn began halts nobody.
  german: {pz: panther at C1}
  russian: {lorry: truck at C10}
  orders: {pz: "move C8, on contact halt"}
  expect: {at: {pz: C8}}

- case: 9.2d
  says: A hit does, even from an unseen gun.
  table: [[posture, hex], [halt, C4], [withdraw, C3]]
  terrain: {E5: w}
  german: {pz: panther at C1}
  russian: {gun: at-76 at E5}
  orders: {pz: "move C12, on contact $posture", gun: "shoot 1"}
  die: 1
  expect: {ends: {pz: move hit on 4}, at: {pz: $hex}}

- case: 9.2e
  says: A unit that has only to arrive does not react.
  scenario: {spotting: [5, 5, 5]}
  terrain: {C1: g}
  german: {pz: panther at C1}
  russian: {tank: t-34c at C10}
  orders: {pz: "move C2, on contact withdraw", tank: move C7}
  expect: {at: {pz: C2}, ends: {pz: move done on 6}}

- case: 9.2f
  says: A pause lasts while the enemy can still be seen moving, beyond the second range.
  german: {pz: panther at C1}
  russian: {tank: t-34c at C12}
  orders: {pz: "move C9, on contact pause", tank: "wait 1, then move C30"}
  expect: {notes: {pz: "paused on 1, resumed on 9"}}

- case: 9.3a
  says: A unit fights as many rounds as its contest posture says.
  german: {pz: tiger-1 at C2}
  russian: {tank: kv-85 at C4}
  orders: {pz: "move C3, contest 3", tank: "move C3, contest hold"}
  expect: {fires: {pz: 1 1 1}, at: {pz: C2, tank: C3}}

- case: 9.4a
  says: Each kind of trigger, as a tank drives up and fires on 7.
  table:
    - [condition, notes]
    - [contact, triggered on 1]
    - [contact infantry, none]
    - [contact tank within 6, triggered on 2]
    - [enemy in C6, triggered on 4]
    - [attacked, triggered on 7]
    - [hits 2, triggered on 10]
  german: {pz: pzkw-4 at C1}
  russian: {tank: js-2 at C9}
  orders: {pz: when $condition then fire return, tank: "move C5, fire stopped"}
  scenario: {counters: {russian: {js-2: {move: 10}}}}
  die: 1
  expect: {notes: {pz: $notes}}

- case: 9.4b
  says: A trigger's steps replace the unit's own, and it outranks on contact.
  scenario: {spotting: [5, 5, 5]}
  german: {pz: panther at C1}
  russian: {lorry: truck at C10}
  orders: {pz: "move C8, on contact halt, when contact then move E5"}
  expect: {ends: {pz: "move triggered on 6, move done on 9"}, at: {pz: E5}}

- case: 9.4c
  says: With a range, a contact that only a friend sees springs the trigger.
  table: [[condition, hex], [contact tank within 4, A1], [contact tank within 3, C1], [contact tank, C1]]
  terrain: {C2: w}
  german: {pz: panther at C1, scout: truck at E5}
  russian: {tank: t-34c at C5}
  orders: {pz: when $condition then move A1}
  expect: {at: {pz: $hex}}

- case: 9.5a
  says: The steps that wait.
  table: [[step, moves], [wait 3, 4], [wait until 7, 7], [wait for other, 6], [stop, none]]
  german: {pz: panther at C1, other: panther at G1}
  orders: {pz: "$step, then move C2", other: move G4}
  expect: {moves: {pz: $moves}}

- case: 9.5b
  says: A follower keeps behind its leader, at road rate too.
  map: {roads: [[C1, C30]]}
  german: {lead: tiger-1 at C2, next: panther at C1}
  orders: {lead: move C12, next: follow lead}
  expect: {at: {lead: C12, next: C11}, ends: {next: follow done on 9}}

- case: 9.5c
  says: Taking cover makes for the nearest that has room.
  terrain: {C3: w, F1: t, C9: w}
  russian: {tank: t-34c at C1, a: rifle at C3, b: rifle at C3}
  orders: {tank: take cover}
  expect: {at: {tank: F1}, ends: {tank: take_cover done on 4}}

- case: 9.5d
  says: A unit told to shoot stays until it has, and a posture among the steps holds from there on.
  german: {pz: panther at C1}
  russian: {tank: js-3 at C9}
  orders: {pz: "shoot 1, then move D1 E1, then fire free"}
  expect: {moves: {pz: 7 9}, fires: {pz: 4 10 13 16}}

- case: 9.5e
  says: A unit that stays to shoot is not then halted by the enemy that it shot at.
  scenario: {spotting: [5, 5, 5]}
  german: {pz: panther at C5}
  russian: {tank: js-3 at C11}
  orders: {pz: "shoot 1, then move C1, on contact halt", tank: "wait until 7, then move C10"}
  expect: {fires: {pz: 7}, at: {pz: C1}}
