- case: 5.1a
  says: Each shot forfeits the next movement increment.
  german: {car: sdkfz-234-4 at C1}
  russian: {tank: t-34c at G8}
  orders: {car: "move C14, fire free"}
  expect: {fires: {car: 4 7 10 13 16}, moves: {car: 1 2 3 4 6 7 10 12 13 15}}

- case: 5.1b
  says: Forfeits do not pile up.
  german: {foot: rifle at C1}
  russian: {gun: at-45 at C6}
  turns: [{foot: "shoot 2"}, {foot: move D1}]
  expect: {moves: {foot: 8}}

- case: 5.1c
  says: A gun cannot be loaded on its carrier's first movement increment after it fires.
  german: {gun: at-75 at C1, lorry: truck at C1}
  russian: {tank: t-34c at C4}
  orders: {gun: "shoot 1", lorry: "wait until 5, then load gun"}
  expect: {fires: {gun: 4}, notes: {lorry: loaded on 6}}

- case: 5.2a
  says: Each weapon with attack 12 and range 9, against defence 3. Half range is 4.
  table:
    - [weapon, kind, target, hex, attack]
    - [A, gun, halftrack, C5, direct 4-1 4-1 +0]
    - [A, gun, halftrack, C6, direct 4-1 +0]
    - [A, gun, truck, C5, direct 2-1 +0]
    - [H, gun, halftrack, C5, direct 4-1 +0]
    - [H, gun, halftrack, C6, direct 2-1 +0]
    - [H, gun, truck, C6, direct 4-1 +0]
    - [M, mortar, halftrack, C5, indirect 2-1 +0]
    - [M, mortar, halftrack, C6, indirect 2-1 +0]
    - [M, mortar, truck, C6, indirect 4-1 +0]
    - [I, gun, halftrack, C5, none]
    - [I, gun, halftrack, C6, none]
    - [I, gun, truck, C6, direct 4-1 +0]
  scenario:
    counters:
      german: {piece: [Piece, $kind, 12, $weapon, 9, 3, 0]}
      russian: {$target: {defence: 3}}
  german: {gun: piece at C1}
  russian: {unit: $target at $hex}
  orders: {gun: fire free}
  expect: {first_attack: {gun: $attack}}

- case: 5.2b
  says: Anything in a town counts as armoured.
  terrain: {C2: t}
  german: {pz: lynx at C1}
  russian: {lorry: truck at C2}
  orders: {pz: fire free}
  expect: {first_attack: {pz: direct 4-1 +1}}

- case: 5.2c
  says: Fire uphill is halved, but not from beside a slope.
  table:
    - [own, ground, hex, attack]
    - [., s, C3, direct 1-1 +0]
    - [., s, C2, direct 3-1 +0]
    - [., h, C2, direct 1-1 +0]
    - [s, h, C3, direct 1-1 +0]
    - [s, s, C3, direct 3-1 +0]
  terrain: {C1: $own, $hex: $ground}
  german: {pz: panther at C1}
  russian: {tank: t-34c at $hex}
  orders: {pz: fire free}
  expect: {first_attack: {pz: $attack}}

- case: 5.2d
  says: Each unit's factor is rounded down by itself.
  german: {a: tiger-1 at C1, b: tiger-1 at C1}
  russian: {lorry: truck at C4}
  orders: {a: fire free, b: fire free}
  expect: {first_attack: {a: direct 4-1 4-1 4-1 2-1 +0}}

- case: 5.3a
  says: A hex defends with the sum of its factors, and each unit takes the result.
  german: {pz: tiger-2 at C1}
  russian: {a: t-34c at C4, b: t-34-85 at C4}
  orders: {pz: "shoot 1, aim hex"}
  die: 1
  expect: {first_attack: {pz: direct 2-1 +0}, hits: {a: 1, b: 1}}

- case: 5.3b
  says: A tie between types goes against the attacker.
  table: [[type, attack], [tiger-2, direct 1-1 +0], [stuh-42, direct 1-1 +0]]
  german: {pz: $type at C1}
  russian: {tank: t-34c at C4, lorry: truck at C4}
  orders: {pz: "fire free, aim hex"}
  expect: {first_attack: {pz: $attack}}

- case: 5.3c
  says: Odds round in the defender's favour, and worse than 1-4 is 1-4.
  table: [[defence, odds], [2, 1-1], [3, 1-1], [4, 1-2], [6, 1-2], [7, 1-3], [10, 1-4], [40, 1-4]]
  scenario: {counters: {russian: {rifle: {defence: $defence}}}}
  german: {foot: rifle at C1}
  russian: {enemy: rifle at C4}
  orders: {foot: bombard C4}
  expect: {first_attack: {foot: direct $odds +0}}

- case: 5.4a
  says: Odds above 4-1 split.
  german: {gun: flak-20-quad at C1}
  russian: {lorry: truck at C4}
  orders: {gun: fire free}
  expect: {first_attack: {gun: direct 4-1 4-1 4-1 2-1 +0}}

- case: 5.4b
  says: A column shift comes first.
  german: {pz: panther at C2}
  russian: {foot: recon at C3}
  orders: {pz: overrun C3}
  expect: {first_attack: {pz: overrun 4-1 1-1 -2}}

- case: 5.5a
  says: The combat table, with nothing added to the die.
  table:
    - [face, a, b, c, d, e, f, g]
    - [1, "-", D, D, DD, X, X, X]
    - [2, "-", "-", D, D, DD, X, X]
    - [3, "-", "-", "-", D, DD, X, X]
    - [4, "-", "-", "-", "-", D, DD, X]
    - [5, "-", "-", "-", "-", D, DD, X]
    - [6, "-", "-", "-", "-", "-", "-", X]
  scenario: &graded
    counters:
      german:
        odds-1-4: [Men, infantry, 3, I, 2, 9, 1]
        odds-1-3: [Men, infantry, 4, I, 2, 9, 1]
        odds-1-2: [Men, infantry, 6, I, 2, 9, 1]
        odds-1-1: [Men, infantry, 12, I, 2, 9, 1]
        odds-2-1: [Men, infantry, 24, I, 2, 9, 1]
        odds-3-1: [Men, infantry, 36, I, 2, 9, 1]
        odds-4-1: [Men, infantry, 48, I, 2, 9, 1]
  german: &firers {a: odds-1-4 at A1, b: odds-1-3 at C1, c: odds-1-2 at E1, d: odds-1-1 at G1, e: odds-2-1 at I1, f: odds-3-1 at K1, g: odds-4-1 at M1}
  russian: &targets {t: smg at A2, u: smg at C2, v: smg at E2, w: smg at G2, x: smg at I2, y: smg at K2, z: smg at M2}
  orders: {a: bombard A2, b: bombard C2, c: bombard E2, d: bombard G2, e: bombard I2, f: bombard K2, g: bombard M2}
  die: $face
  expect: &results {first_result: {a: $a, b: $b, c: $c, d: $d, e: $e, f: $f, g: $g}}

- case: 5.5b
  says: The rows below 1, which a close assault reaches.
  table:
    - [face, a, b, c, d, e, f, g]
    - [1, D, DD, X, X, X, X, X]
    - [2, "-", D, DD, DD, X, X, X]
  scenario: *graded
  german: *firers
  russian: *targets
  orders: {a: assault A2, b: assault C2, c: assault E2, d: assault G2, e: assault I2, f: assault K2, g: assault M2}
  die: $face
  expect: *results

- case: 5.5c
  says: Woods and towns add 1, or a town 2 for one of several spotted there. At 4-1, 7 and 8 are DD.
  table:
    - [ground, aim, attack, result]
    - [w, unit, direct 4-1 +1, DD]
    - [t, unit, direct 4-1 +2, DD]
    - [t, hex, direct 2-1 +1, "-"]
  terrain: {C2: $ground}
  german: {pz: tiger-2 at C1}
  russian: {a: t-34c at C2, b: t-34c at C2}
  orders: {pz: "fire free, aim $aim"}
  expect: {first_attack: {pz: $attack}, first_result: {pz: $result}}

- case: 5.6a
  says: X is a hit, DD half a hit and D nothing. Four hits destroy.
  table: [[face, hits, status], [1, 4, destroyed], [2, 2.5, active], [4, 0, active]]
  german: {gun: at-75 at C1}
  russian: {tank: t-34c at C4}
  orders: {gun: fire free}
  die: $face
  expect: {hits: {tank: $hits}, status: {tank: $status}}

- case: 5.7a
  says: A full hex blocks direct fire, but not sight.
  table: [[third, fires], [C3, none], [G3, 4 7 10 13 16]]
  german: {pz: panther at C1, a: wagon at C3, b: wagon at C3, c: wagon at $third}
  russian: {tank: js-3 at C5}
  orders: {pz: fire free}
  expect: {fires: {pz: $fires}, sees: {german: C5 type}}

- case: 5.7b
  says: Two spotted Russian units block it too, unless the firer is above them.
  table: [[level, target], [., a], [s, tank]]
  terrain: {C1: $level}
  german: {pz: panther at C1}
  russian: {tank: js-3 at C5, a: guards at C3, b: guards at C3}
  scenario: {counters: {russian: {guards: {defence: 8}}}}
  orders: {pz: "fire free, targets tank"}
  expect: {first_target: {pz: $target}}

- case: 5.7c
  says: Fire may run along a full hex's side.
  german: {pz: panther at C5, a: wagon at D4, b: wagon at D4, c: wagon at D4, d: wagon at D5, e: wagon at D5, f: wagon at D5}
  russian: {tank: js-3 at E5}
  orders: {pz: "shoot 1"}
  expect: {fires: {pz: 4}}

- case: 5.7d
  says: Enemies that are not spotted do not block it.
  terrain: {C3: g}
  german: {pz: panther at C1}
  russian: {tank: js-3 at C5, a: guards at C3, b: guards at C3}
  orders: {pz: "shoot 1"}
  expect: {first_target: {pz: tank}}

- case: 5.8a
  says: A close assault takes 2 off the die and adds terrain. An engineer stacked with others gives a column.
  table: [[hex, attack], [C2, assault 2-1 -1], [D2, assault 1-1 -1]]
  terrain: {C3: w}
  german: {foot: smg at C2, sappers: engineer at $hex}
  russian: {tank: t-34c at C3}
  orders: {foot: assault C3, sappers: assault contact-1}
  expect: {first_attack: {foot: $attack}}

- case: 5.8b
  says: Its results are raised on a unit that fire has just damaged.
  table: [[face, gun, hits], [1, shoot 1, 2.5], [3, shoot 1, 1], [3, fire hold, 0]]
  german: {foot: smg at C3, gun: at-75 at C1}
  russian: {tank: t-34c at C4}
  orders: {foot: assault C4 1 time, gun: $gun}
  die: $face
  expect: {hits: {tank: $hits}}

- case: 5.8c
  says: Only infantry, engineers and cavalry can.
  german: {tube: mortar-81 at C2}
  orders: {tube: assault C3}
  refused: cannot assault

- case: 5.9a
  says: An overrun passes straight through, and costs both hexes.
  german: {pz: panther at C2}
  russian: {foot: rifle at C3}
  orders: {pz: overrun C3}
  expect: {first_attack: {pz: overrun 2-1 -2}, path: {pz: C3 C4}, arrives: {pz: 2}, at: {foot: C3}}

- case: 5.9b
  says: The hex beyond must be free of enemies.
  terrain: {C4: w}
  german: {pz: panther at C2}
  russian: {foot: rifle at C3, hidden: rifle at C4}
  orders: {pz: overrun C3}
  expect: {fires: {pz: none}, ends: {pz: overrun enemy_in_hex on 1}}

- case: 5.9c
  says: Not into cover or up a slope, and not by a self-propelled howitzer or a truck.
  table: [[type, ground], [panther, w], [panther, s], [wespe, .], [truck, .]]
  terrain: {C3: $ground}
  german: {unit: $type at C2}
  orders: {unit: overrun C3}
  refused: cannot overrun

- case: 5.9d
  says: A halftrack cannot overrun armour.
  table: [[type, fires], [t-34c, none], [truck, 1]]
  german: {carrier: halftrack at C2}
  russian: {unit: $type at C3}
  orders: {carrier: overrun C3}
  expect: {fires: {carrier: $fires}}

- case: 5.9e
  says: A vehicle ordered to overrun a contact drives up to it first.
  german: {pz: panther at C2}
  russian: {foot: rifle at C5}
  orders: {pz: overrun contact-1}
  expect: {path: {pz: C3 C4 C5 C6}, fires: {pz: 4}}

- case: 5.10a
  says: German indirect fire needs a command post that sees the hex.
  table: [[observer, attack], [cp, indirect 3-1 +0], [puma, none]]
  terrain: {C3: w}
  german: {tube: mortar-81 at C1, eyes: $observer at E9}
  russian: {lorry: truck at C9}
  orders: {tube: fire free}
  expect: {first_attack: {tube: $attack}}

- case: 5.10b
  says: Any Russian unit but an empty truck observes.
  table: [[rider, attack], [aboard eyes, indirect 3-1 +0], [at AC30, none]]
  terrain: {C3: w}
  russian: {tube: mortar-82 at C1, eyes: truck at E9, foot: rifle $rider}
  german: {lorry: truck at C9}
  orders: {tube: fire free}
  expect: {first_attack: {tube: $attack}}

- case: 5.10c
  says: A howitzer fires indirectly only beyond half range.
  table: [[hex, attack], [C8, indirect 2-1 +0], [C7, none]]
  terrain: {C3: w}
  german: {gun: howitzer-75 at C1, eyes: cp at E9}
  russian: {lorry: truck at $hex}
  orders: {gun: fire free}
  expect: {first_attack: {gun: $attack}}

- case: 5.10d
  says: Indirect fire is not halved uphill, and a mortar observes for itself.
  terrain: {C5: h}
  german: {tube: mortar-81 at C1}
  russian: {lorry: truck at C5}
  orders: {tube: fire free}
  expect: {first_attack: {tube: indirect 3-1 +0}}

- case: 5.11a
  says: Blind fire tells of secondary explosions if it hits a vehicle, and of nothing else.
  table: [[unit, explosions], [truck at C5, 4 7], [at-76 at C5, none], [truck at Z20, none]]
  terrain: {C5: w}
  german: {gun: howitzer-150 at C1}
  russian: {unit: $unit}
  orders: {gun: bombard C5}
  expect:
    explosions: {german: $explosions}
    told: {german: "gun on none, no rolls, hits unknown"}
    fires: {gun: 4 7 10 13 16}

- case: 5.11b
  says: A hex that is out of sight cannot be shelled without an observer.
  terrain: {C3: w}
  german: {tube: mortar-120 at C1}
  orders: {tube: bombard C9}
  expect: {fires: {tube: none}, ends: {tube: bombard no_observer on 16}}

- case: 5.12a
  says: An ambush springs on any increment, whatever the posture, and exposes the unit.
  terrain: {C8: w}
  german: {pz: panther at C2}
  russian: {gun: at-76 at C8}
  orders: {gun: ambush C6, pz: move C6}
  expect: {fires: {gun: 6}, first_attack: {gun: ambush 2-1 +0}, sees: {german: C8 type}}

- case: 5.12b
  says: It takes two increments to set.
  table: [[start, fires], [C4, none], [C3, 4]]
  terrain: {C8: w}
  german: {pz: panther at $start}
  russian: {gun: at-76 at C8}
  orders: {gun: ambush C6, pz: move C6}
  expect: {fires: {gun: $fires}}

- case: 5.12c
  says: The victim cannot fire back before a later fire increment, and the ambush is the unit's fire for that one.
  terrain: {C8: w}
  german: {pz: tiger-2 at C4}
  russian: {tank: js-3 at C8}
  orders: {tank: "ambush C6, fire free", pz: "wait until 3, then move C6, fire free"}
  expect: {moves: {pz: 4 7}, fires: {pz: 10 13 16, tank: 4 7 10 13 16}}

- case: 5.12d
  says: An exposed unit cannot spring another while it is spotted.
  terrain: {C8: w}
  german: {pz: panther at C2}
  russian: {gun: at-76 at C8}
  orders: {gun: "ambush C6, then ambush C6", pz: "move C6 C5, then wait 4, then move C6"}
  expect: {moves: {pz: 1 2 4 6 7 12}, fires: {gun: 6}}

- case: 5.12e
  says: It can once it has gone two increments unspotted.
  terrain: {C8: w}
  german: {a: truck at C4, b: truck at C30}
  russian: {gun: at-76 at C8}
  scenario: {counters: {russian: {at-76: {attack: 40}}}, spotting: [3, 2, 1]}
  turns: [{gun: "ambush C6, then ambush C10", a: move C6, b: move C10}, {}, {}, {}]
  expect: {status: {a: destroyed, b: destroyed}}

- case: 5.12f
  says: Infantry ambushes adjacent armour with the figures of a close assault.
  terrain: {C7: w}
  german: {pz: pzkw-4 at C2}
  russian: {foot: smg at C7}
  orders: {foot: ambush C6, pz: move C6}
  expect: {first_attack: {foot: ambush 1-1 -2}}

- case: 5.12g
  says: The hex must be within two.
  terrain: {C8: w}
  russian: {gun: at-76 at C8}
  orders: {gun: ambush C5}
  refused: cannot ambush C5 from C8

- case: 5.12h
  says: An ambusher waits for its shot before it takes its next step, whatever it sees coming.
  terrain: {C8: w}
  german: {pz: panther at C2}
  russian: {tank: t-34c at C8}
  scenario: {spotting: [5, 5, 5]}
  orders: {tank: "ambush C6, then move C12, on contact halt", pz: move C6}
  expect: {fires: {tank: 6}, at: {tank: C12}}

- case: 5.12i
  says: A vehicle told to ambush and then dig in digs while it waits.
  terrain: {C10: w}
  german: {pz: panther at C1}
  russian: {tank: t-34c at C10}
  orders: {tank: "ambush D10, then dig in", pz: move C9}
  expect: {notes: {tank: "ambush_set on 2, dug_in on 4"}, sees: {german: none}}

- case: 5.12j
  says: An ambush that is set springs even while the vehicle is digging.
  terrain: {C10: w}
  german: {pz: tiger-2 at C7}
  russian: {tank: t-34c at C10}
  orders: {tank: "ambush C8, then dig in", pz: "wait 2, then move C8"}
  expect: {fires: {tank: 4}, ends: {tank: "ambush done on 4, dig_in done on 6"}}
