name: Meeting at Olshanka
description: >
  August 1943. The front has come apart, and two advance guards are racing for the same
  village and its ford. Neither knows how strong the other is.
rules: panzerblitz
turns: 8
spotting: [15, 10, 5]
map: olshanka

sides:
  german:
    briefing: |
      The division's trains must cross the Olsha tonight, and Olshanka has the only ford that
      will bear them. Seize the village, on both banks, and be there at dusk.

      A pilot saw dust on the Krasny Bor road an hour ago. Expect T-34s, and more of them than
      you have tanks. Your Panthers outrange them, so make them cross open ground. Your
      second company is a turn behind you.
    units:
      puma: puma at D10
      panther1: panther at C11
      panther2: panther at B10
      ht1: halftrack at B11
      ht2: halftrack at A10
      gren1: rifle aboard ht1
      gren2: smg aboard ht2
      pz1: pzkw-4 at A10 on turn 2
      pz2: pzkw-4 at A9 on turn 2
      stug: stug-3 at C10
      ht3: halftrack at A10 on turn 2
      pak: at-75 aboard ht3
    victory:
      kills: {tank: 3, any: 1}
      hold: {name: Olshanka, hexes: [O11, P11, R10, S11], points: 3}

  russian:
    briefing: |
      The corps is a day behind you, and will need the ford at Olshanka. Take the village, on
      both banks, and do not give it back.

      Partisans report German armour at Lipki, some of it heavy. Do not trade shots at long
      range. Use the woods to get close, and put your riders into the houses early. Your
      assault guns and anti-tank battery will come up on turn 2.
    units:
      t1: t-34c at AD9
      t2: t-34c at AE10
      t3: t-34c at AE9
      t4: t-34-85 at AF9
      t5: t-34-85 at AG10
      guards: guards aboard t1
      tommy: smg aboard t2
      su1: su-85 at AG10 on turn 2
      su2: su-85 at AG9 on turn 2
      truck1: truck at AG10 on turn 2
      zis: at-76 aboard truck1
    victory:
      kills: {tank: 3, any: 1}
      hold: {name: Olshanka, hexes: [O11, P11, R10, S11], points: 3}
      bonus: 3
