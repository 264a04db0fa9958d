name: The bridge at Zarechye
description: >
  A first game, with three units a side. Take the German side against the computer, and follow
  the walk-through in the manual.
rules: panzerblitz
turns: 6
spotting: [12, 8, 4]
map: zarechye

sides:
  german:
    briefing: |
      Take the hamlet of Zarechye, beyond the brook, and hold it when turn 6 ends.

      A farmer says that the Russians have left an anti-tank gun to cover the bridge, and a
      machine gun in the house at L5. He also heard them telephone for tanks.

      Your Panthers can hit the gun from farther off than it can hit them. Keep the
      halftracks back until it is silent.
    units:
      panther: panther at A6
      track: halftrack at A7
      rifles: rifle aboard track
    victory:
      kills: 1
      hold: {name: Zarechye, hexes: [L5, M5, M6], points: 2}

  russian:
    briefing: |
      Keep the Germans out of Zarechye. Your gun covers the bridge, though there was no time to
      hide it. Tanks have been promised for turn 4.
    units:
      gun: at-45 at K6
      maxim: mg-12 at L5
      t34: t-34c at O4 on turn 4
    victory:
      kills: 1
      hold: {name: Zarechye, hexes: [L5, M5, M6], points: 2}
