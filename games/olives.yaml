name: The olive groves of Valdeluna
description: >
  February 1937, south of Madrid. Each army has been told that the other has not yet reached
  the hill village of Valdeluna. Few men on either side have seen a tank before.
rules: kampfpanzer
turns: 12
spotting: [12, 8, 4]
map: valdeluna

sides:
  nationalist:
    attacker: yes
    panic: 1
    briefing: |
      Whoever has Valdeluna can see the Valencia road. Take the village and keep it.

      Your legionaries are the best infantry in Spain, and can stop a tank if they get next to
      it. Your own tanks are another matter: but for one captured T-26, they carry only machine
      guns. Keep them away from the Russian armour, and draw it on to your anti-tank gun.
    units:
      legion1: legion at F9
      legion2: legion at F10
      guns: mg at E10
      horse: cavalry at D9
      negrillo1: pzkw-1 at C10
      negrillo2: pzkw-1 at C11
      prize: t-26 at B10
      pak: at-37 at G10
    victory:
      kills: {tank: 2, any: 1}
      hold: {name: Valdeluna, hexes: [K8, L8, M8], points: 3}

  republican:
    panic: 2
    briefing: |
      If Valdeluna falls, the last road into Madrid is under their guns. Get there first.

      Your Soviet tanks are better than anything that the rebels have, but their crews and your
      militia share no language, and one order in six will go astray. Do not let the tanks run
      on alone among the olives, where infantry can get at them.
    units:
      tank1: t-26 at U6
      tank2: t-26 at V6
      tank3: t-26 at V5
      car: ba-6 at T6
      brigade1: rifle at R7
      brigade2: rifle at R8
      brigade3: rifle at R9
      militia1: militia at S7
      militia2: militia at S8
      maxim: mg at R6
    victory:
      kills: {tank: 2, any: 1}
      hold: {name: Valdeluna, hexes: [K8, L8, M8], points: 3}
      bonus: 2
