# Counters and tables for the Kampfpanzer rule set.
#
# EVERY NUMBER IN THIS FILE IS OF OUR OWN DESIGN. None comes from SPI's 1973 game, whose charts and
# counters we have not seen. If you own the game, copy this file, type in the printed values, and
# name your copy in a scenario with `data: my-kampfpanzer.yaml`.

# A counter with movement 1 goes on foot and one with movement 0 stays put, whatever its kind.
kinds:
  # kind: [class, mobility, armoured]
  tank: [tank, tracked, yes]
  armoured-car: [tank, vehicle, yes]
  infantry: [infantry, foot, no]
  cavalry: [infantry, cavalry, no]
  gun: [gun, foot, no]
  howitzer: [gun, foot, no]

# A counter is a platoon or battery of 1937-40. A is armour-piercing shot, H is field artillery
# over open sights, M is a close-support weapon, and I is small arms.
counters:
  # type: [name, kind, attack, weapon, range, defence, move]
  british:
    vickers-6: [Light Mk VI, tank, 3, A, 3, 2, 8]
    a9: [A9 Cruiser, tank, 9, A, 6, 3, 6]
    a10: [A10 Cruiser, tank, 9, A, 6, 5, 4]
    a13: [A13 Cruiser, tank, 9, A, 6, 3, 8]
    a9-cs: [A9 Close Support, tank, 5, M, 6, 3, 6]
    matilda-1: [Matilda I, tank, 3, A, 3, 9, 3]
    matilda-2: [Matilda II, tank, 9, A, 6, 11, 4]
    morris-cs9: [Morris CS9, armoured-car, 2, A, 3, 2, 9]
    rifle: [Rifles, infantry, 5, I, 3, 6, 2]
    mg: [Machine guns, infantry, 8, I, 5, 4, 2]
    at-2pdr: [2-pounder, gun, 9, A, 6, 4, 1]
    field-25pdr: [25-pounder, howitzer, 14, H, 12, 3, 0]
  french:
    ft-17: [Renault FT, tank, 3, M, 3, 3, 2]
    r-35: [Renault R 35, tank, 4, A, 4, 7, 3]
    h-39: [Hotchkiss H 39, tank, 6, A, 4, 7, 5]
    s-35: [Somua S 35, tank, 10, A, 6, 7, 6]
    char-b1: [Char B1 bis, tank, 12, A, 6, 10, 4]
    panhard: [Panhard 178, armoured-car, 6, A, 5, 3, 9]
    rifle: [Rifles, infantry, 5, I, 3, 6, 2]
    mg: [Machine guns, infantry, 8, I, 5, 4, 2]
    cavalry: [Cavalry, cavalry, 4, I, 2, 4, 4]
    at-25: [25mm anti-tank gun, gun, 6, A, 5, 4, 1]
    at-47: [47mm anti-tank gun, gun, 12, A, 7, 4, 1]
    field-75: [75mm field gun, howitzer, 12, H, 12, 3, 0]
  german:
    pzkw-1: [PzKw I, tank, 2, A, 3, 2, 6]
    pzkw-2: [PzKw II, tank, 5, A, 4, 3, 7]
    pzkw-3: [PzKw III, tank, 8, A, 6, 5, 7]
    pzkw-4: [PzKw IV, tank, 7, M, 7, 4, 7]
    pzkw-35t: [PzKw 35(t), tank, 7, A, 6, 4, 6]
    pzkw-38t: [PzKw 38(t), tank, 8, A, 6, 4, 7]
    sdkfz-222: [SdKfz 222, armoured-car, 4, A, 4, 2, 10]
    rifle: [Rifles, infantry, 6, I, 3, 6, 2]
    engineer: [Engineers, infantry, 8, I, 2, 6, 2]
    mg: [Machine guns, infantry, 9, I, 5, 4, 2]
    at-37: [37mm anti-tank gun, gun, 7, A, 5, 4, 1]
    flak-88: [88mm flak, gun, 18, A, 12, 3, 0]
    howitzer-75: [75mm infantry gun, howitzer, 8, H, 8, 4, 1]
    howitzer-105: [105mm howitzer, howitzer, 16, H, 12, 3, 0]
  nationalist:
    pzkw-1: [PzKw I, tank, 2, A, 3, 2, 6]
    cv-33: [CV 33, tank, 2, A, 2, 2, 6]
    t-26: [T-26, tank, 8, A, 6, 3, 5]
    rifle: [Rifles, infantry, 4, I, 3, 6, 2]
    legion: [Legionaries, infantry, 6, I, 3, 7, 2]
    mg: [Machine guns, infantry, 7, I, 5, 4, 2]
    cavalry: [Cavalry, cavalry, 4, I, 2, 4, 4]
    at-37: [37mm anti-tank gun, gun, 7, A, 5, 4, 1]
    field-75: [75mm field gun, howitzer, 10, H, 10, 3, 0]
  polish:
    tks: [TKS, tank, 2, A, 2, 2, 6]
    tks-20: [TKS 20mm, tank, 5, A, 4, 2, 6]
    vickers-e: [Vickers E, tank, 5, A, 4, 3, 5]
    7tp: [7TP, tank, 8, A, 6, 3, 6]
    wz-34: [wz. 34, armoured-car, 3, A, 3, 2, 8]
    rifle: [Rifles, infantry, 5, I, 3, 6, 2]
    mg: [Machine guns, infantry, 8, I, 5, 4, 2]
    cavalry: [Cavalry, cavalry, 5, I, 2, 5, 4]
    at-37: [37mm anti-tank gun, gun, 8, A, 5, 4, 1]
    field-75: [75mm field gun, howitzer, 12, H, 12, 3, 0]
  republican:
    ft-17: [Renault FT, tank, 3, M, 3, 3, 2]
    t-26: [T-26, tank, 8, A, 6, 3, 5]
    bt-5: [BT-5, tank, 8, A, 6, 2, 9]
    ba-6: [BA-6, armoured-car, 7, A, 5, 2, 7]
    militia: [Militia, infantry, 3, I, 2, 5, 2]
    rifle: [Rifles, infantry, 4, I, 3, 6, 2]
    mg: [Machine guns, infantry, 7, I, 5, 4, 2]
    at-45: [45mm anti-tank gun, gun, 8, A, 6, 4, 1]
    field-75: [75mm field gun, howitzer, 10, H, 10, 3, 0]
  soviet:
    t-37: [T-37, tank, 2, A, 2, 2, 6]
    t-26: [T-26, tank, 8, A, 6, 3, 5]
    bt-7: [BT-7, tank, 8, A, 6, 3, 9]
    t-28: [T-28, tank, 7, M, 6, 5, 5]
    ba-10: [BA-10, armoured-car, 7, A, 5, 2, 7]
    rifle: [Rifles, infantry, 5, I, 3, 7, 2]
    mg: [Machine guns, infantry, 8, I, 5, 4, 2]
    cavalry: [Cavalry, cavalry, 4, I, 2, 4, 4]
    at-45: [45mm anti-tank gun, gun, 8, A, 6, 4, 1]
    field-76: [76mm field gun, howitzer, 12, H, 12, 3, 0]

# In each table, `cells` is the pattern that every cell must match, and `hint` says it in words.
tables:
  weapons:  # rule K5: what an attack factor is multiplied by
    cells: '[0-9]|[1-9]/[1-9]'
    hint: a multiplier such as 2 or 1/2, or 0 for no effect
    columns: [armoured, soft, adjacent]
    rows:
      a: [1, 1, 2]
      h: [1, 1, 1]
      m: [1, 2, 1]
      i: [0, 1, 1]

  # Rules K2, K4 and K6, by modified roll. We use no X, which destroys outright.
  fire:
    cells: 'D[123]|X|-'
    hint: D1, D2, D3, X or -
    columns: [1-4, 1-3, 1-2, 1-1, 2-1, 3-1, 4-1, 5-1, 6-1]
    rows:
      1: ['-', D1, D1, D2, D3, D3, D3, D3, D3]
      2: ['-', '-', D1, D1, D2, D3, D3, D3, D3]
      3: ['-', '-', '-', D1, D2, D2, D3, D3, D3]
      4: ['-', '-', '-', '-', D1, D2, D2, D3, D3]
      5: ['-', '-', '-', '-', '-', D1, D2, D2, D3]
      6: ['-', '-', '-', '-', '-', '-', D1, D2, D2]
      7: ['-', '-', '-', '-', '-', '-', '-', D1, D2]

  h-stationary:
    cells: 'D[123]|X|-'
    hint: D1, D2, D3, X or -
    columns: [1-4, 1-3, 1-2, 1-1, 2-1, 3-1, 4-1, 5-1, 6-1]
    rows:
      1: [D1, D1, D2, D2, D3, D3, D3, D3, D3]
      2: ['-', '-', D1, D2, D2, D3, D3, D3, D3]
      3: ['-', '-', '-', D1, D2, D2, D3, D3, D3]
      4: ['-', '-', '-', D1, D1, D2, D2, D3, D3]
      5: ['-', '-', '-', '-', D1, D1, D2, D2, D3]
      6: ['-', '-', '-', '-', '-', D1, D1, D2, D2]
      7: ['-', '-', '-', '-', '-', '-', D1, D1, D2]

  h-moving:
    cells: 'D[123]|X|-'
    hint: D1, D2, D3, X or -
    columns: [1-4, 1-3, 1-2, 1-1, 2-1, 3-1, 4-1, 5-1, 6-1]
    rows:
      1: ['-', '-', D1, D1, D2, D2, D2, D3, D3]
      2: ['-', '-', '-', '-', D1, D1, D2, D2, D2]
      3: ['-', '-', '-', '-', '-', D1, D1, D1, D2]
      4: ['-', '-', '-', '-', '-', '-', '-', D1, D1]
      5: ['-', '-', '-', '-', '-', '-', '-', '-', D1]
      6: ['-', '-', '-', '-', '-', '-', '-', '-', '-']
      7: ['-', '-', '-', '-', '-', '-', '-', '-', '-']

  assault:
    cells: 'D[123]|X|-'
    hint: D1, D2, D3, X or -
    columns: [1-4, 1-3, 1-2, 1-1, 2-1, 3-1, 4-1, 5-1, 6-1]
    rows:
      1: [D1, D2, D2, D3, D3, D3, D3, D3, D3]
      2: ['-', D1, D1, D2, D3, D3, D3, D3, D3]
      3: ['-', '-', D1, D1, D2, D3, D3, D3, D3]
      4: ['-', '-', '-', D1, D1, D2, D2, D3, D3]
      5: ['-', '-', '-', '-', D1, D1, D2, D2, D3]
      6: ['-', '-', '-', '-', '-', '-', '-', D1, D1]
      7: ['-', '-', '-', '-', '-', '-', '-', '-', '-']

  recovery:  # rule K7: the highest roll that sheds a level
    cells: '[0-6]'
    hint: a roll from 1 to 6, or 0 for never
    columns: [up-to]
    rows:
      d1: [4]
      d2: [3]
      d3: [2]

  limits:  # rule K10
    cells: '[1-9]'
    hint: a number from 1 to 9
    columns: [value]
    rows:
      stacking: [3]
      entrenched-defence-times: [2]

  movement:  # rule K10, in movement points. A road costs 1/2 a hex.
    cells: '[1-9][0-9]?|\+[0-9]|barred'
    hint: a cost such as 2, an extra cost such as +2, or barred
    columns: [tracked, vehicle, cavalry, truck, foot]
    rows:
      open: [1, 2, 1, 2, 1]
      on-or-off-slope: [2, 3, 2, 3, 1]
      along-slope: [2, 3, 2, 4, 1]
      swamp: [barred, barred, barred, barred, 2]
      pond: [barred, barred, barred, barred, barred]
      green-side: [3, barred, 2, barred, 1]
      out-of-gully: [+2, +3, +1, +3, +0]
