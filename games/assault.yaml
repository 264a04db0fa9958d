name: The gates of Kamenka
description: >
  October 1943. The Germans have had a week to fortify the market town of Kamenka, and the
  Red Army has one morning to take it.
rules: panzerblitz
turns: 10
spotting: [15, 10, 5]
map: kamenka

sides:
  russian:
    briefing: |
      Take Kamenka by noon. The army's supply road runs through it.

      Prisoners speak of a grenadier company, a few anti-tank guns, and mines on the approaches
      from the stream. You will not see men in houses until you walk into them, so shell what
      you suspect before you go in. Any of your units can observe for the howitzers and
      mortars, and Hill 204 overlooks the town.

      Your sappers can lift a minefield, but it is slow work: bring them up early, or find a
      way round.
    units:
      su: su-152 in T3-AA17, at W9
      t1: t-34c in T3-AA17, at W10
      t2: t-34-85 in T3-AA17, at X10
      kv: kv-85 in T3-AA17, at W12
      sapper1: engineer aboard su
      sapper2: engineer aboard t1
      guards1: guards aboard t2
      tommy: smg aboard kv
      ht1: halftrack in T3-AA17, at Y10
      guards2: guards aboard ht1
      howitzer: howitzer-122 in T3-AA17, at T5
      mortar: mortar-120 in T3-AA17, at W6
    victory:
      kills: 1
      hold: {name: Kamenka, hexes: [G9, H8, H9, H10, I9], points: 3}

  german:
    briefing: |
      Hold Kamenka until noon, when the last train will have left. Every street that you still
      have then counts.

      The Russians are massing behind Hill 204, with tanks and heavy artillery. They will
      shell the town, so think twice before you put everything in it. Your pioneers have mined
      the roads from both fords, and built a strongpoint at the east gate. Your mortar can fire
      on whatever the command post sees. Assault guns will reach you on turns 3 and 4.
    units:
      gren1: rifle in B3-L16, at H8
      gren2: rifle in B3-L16, at H10
      gren3: smg in B3-L16, at H9
      pak1: at-75 in B3-L16, at I9
      pak2: at-75 in B3-L16, at K11
      werfer: mortar-120 in B3-L16, at E6
      post: cp in B3-L16, at K5
      marder: marder-3 in B3-L16, at K6
      stug1: stug-3 at A9 on turn 3
      stug2: stug-3 at A10 on turn 4
    mines: [J8, J9, J10, K9, I11, I12, I8]
    forts: {at: I9, defence: 30}
    victory:
      kills: {tank: 2, any: 1}
      hold: {name: Kamenka, hexes: [G9, H8, H9, H10, I9], points: 2}
