name: The road through Chyorny Les
description: >
  July 1944. A German column is falling back through the forests of Byelorussia. The road was
  open this morning.
rules: panzerblitz
turns: 8
spotting: [12, 8, 4]
map: chyorny-les

sides:
  german:
    briefing: |
      What is left of the regiment is in these trucks. Get it off the east edge, beyond Dubrava,
      by the end of turn 8. The men count for more than the tanks, and far more than any
      Russians that you kill.

      The dispatch rider that you sent ahead has not come back. There are two ways through the
      forest: the highway over the Log Bridge, and a loggers' track to the south. Trucks cannot
      push through thick woods, and will not survive being shot at. Find out what is
      there before you send them.
    units:
      scout: sdkfz-234-1 at F7
      pz1: pzkw-4 at E8
      pz2: pzkw-4 at D7
      stug: stug-3 at C7
      flak: wirbelwind at B7
      ht1: halftrack at C8
      gren1: smg aboard ht1
      truck1: truck at B6
      truck2: truck at A7
      truck3: truck at A6
      rifle1: rifle aboard truck1
      rifle2: rifle aboard truck2
      rifle3: security aboard truck3
    victory:
      kills: 1
      exit:
        - {edge: east, points: 3, classes: infantry}
        - {edge: east, points: 2, classes: [tank, transport]}
      bonus: 3

  russian:
    briefing: |
      You have got round behind them. A German column will come from Vyselki within the hour,
      making for the east. Destroy it, and keep the tar works at Smolyarnya, which the brigade
      wants for its own advance.

      The partisans have mined the highway at U7 and felled trees across the loggers' track.
      Set up where you like in the forest. Guns cannot be moved afterwards, so site them where
      a column will have to stop. A gun in the woods is not seen even when it fires.
    units:
      gun76: at-76 in L3-AB13, at T9
      gun57: at-57 in L3-AB13, at S6
      maxim: mg-12 in L3-AB13, at T11
      rifles: rifle in L3-AB13, at AA7
      mortar: mortar-82 in L3-AB13, at Z9
      t34: t-34-85 in L3-AB13, at Z7
    mines: U7
    blocks: V12
    victory:
      kills: {tank: 2, any: 1}
      hold: {name: Smolyarnya, hexes: [Z7, AA8], points: 1}
