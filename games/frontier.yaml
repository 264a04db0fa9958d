name: First light at Brzezina
description: >
  1 September 1939. A panzer regiment that has never been under fire meets a Polish cavalry
  brigade that has got off its horses.
rules: kampfpanzer
turns: 12
spotting: [12, 8, 4]
map: brzezina

sides:
  german:
    attacker: yes
    panic: 1
    briefing: |
      The division is stacked up on the road behind you. Clear Brzezina, so that it can pass.

      Intelligence expects lancers and a few machine guns. Intelligence has been wrong before:
      the Poles have a good 37mm gun, and it will go through any tank that you own. A gun gives
      itself away when it fires. Let the light tanks draw it, then answer with the PzKw IVs,
      whose shells are made for the job.
    units:
      car: sdkfz-222 at D7
      light1: pzkw-1 at C7
      light2: pzkw-2 at C8
      light3: pzkw-2 at C6
      medium1: pzkw-3 at B7
      medium2: pzkw-3 at B6
      heavy1: pzkw-4 at A7
      heavy2: pzkw-4 at A8
      rifle1: rifle at E7
      rifle2: rifle at E8
      pioneer: engineer at E9
    victory:
      kills: 1
      hold: {name: Brzezina, hexes: [O7, O8, P6, P7], points: 3}

  polish:
    panic: 1
    briefing: |
      The infantry behind you need until noon to reach their line. Hold Brzezina until then, and
      burn every tank that you can.

      The horses are with the holders, and the men may dig in where they like. Your guns will be
      seen once they fire, so make the first shot count. A troop of 7TPs is on its way, and should
      come over the embankment on turn 4.
    units:
      uhlan1: rifle in L2-S13, at O7
      uhlan2: rifle in L2-S13, at O8
      bofors1: at-37 in L2-S13, at L5
      bofors2: at-37 in L2-S13, at L10
      tankette: tks-20 in L2-S13, at P7
      tp1: 7tp at W7 on turn 4
    victory:
      kills: 1
      hold: {name: Brzezina, hexes: [O7, O8, P6, P7], points: 2}
      bonus: 3
