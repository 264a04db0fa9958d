name: Meeting at Olshanka
description: >
  August 1943. The front has come apart, and two advance guards are racing for the same
  village and its ford. Neither knows how strong the other is.
rules: panzerblitz
turns: 8
spotting: [12, 8, 4]
map: olshanka

sides:
  german:
    briefing: |
      The division's trains must cross the Olsha tonight, and Olshanka has the only ford that
      will bear them. Seize the village and be there at dusk.

      A pilot saw dust on the Krasny Bor road an hour ago. Expect T-34s, and more of them than
      you have tanks. Your Panthers outrange them, so make them cross open ground.
    units:
      puma: puma at B9
      panther1: panther at A9
      panther2: panther at A10
      pz1: pzkw-4 at B10
      pz2: pzkw-4 at A8
      stug: stug-3 at B8
      ht1: halftrack at A9
      ht2: halftrack at A10
      ht3: halftrack at A11
      gren1: rifle aboard ht1
      gren2: smg aboard ht2
      pak: at-75 aboard ht3
    victory:
      kills: {tank: 3, any: 1}
      hold: {name: Olshanka, hexes: [K9, L10, N10, O11], points: 3}

  russian:
    briefing: |
      The corps is a day behind you. It will need the ford at Olshanka, so take the village
      and do not give it back.

      Partisans report German armour at Lipki, some of it heavy. Do not trade shots at long
      range. Use the woods to get close, and put your infantry into the houses early.
    units:
      t1: t-34c at X7
      t2: t-34c at X7
      t3: t-34c at Y7
      t4: t-34c at Y8
      t5: t-34-85 at X8
      su1: su-85 at X6
      truck1: truck at W8
      truck2: truck at Y6
      guards: guards aboard t1
      tommy: smg aboard t2
      rifles: rifle aboard truck1
      zis: at-76 aboard truck2
    victory:
      kills: {tank: 3, any: 1}
      hold: {name: Olshanka, hexes: [K9, L10, N10, O11], points: 3}
