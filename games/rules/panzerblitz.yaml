# PanzerBlitz counters and tables. A scenario can override any counter or cell.
# Counter values are those of Avalon Hill's 1970 game, as OpenPanzerBlitz records them.

# Rule 1.4. A counter with MF 1 goes on foot and one with MF 0 is towed, whatever its kind.
kinds:
  # kind: [class, mobility, armoured]
  tank: [tank, tracked, yes]
  assault-gun: [tank, tracked, yes]
  sp-howitzer: [tank, vehicle, yes]
  armoured-car: [tank, vehicle, yes]
  halftrack: [transport, vehicle, yes]
  truck: [transport, truck, no]
  wagon: [transport, vehicle, no]
  infantry: [infantry, foot, no]
  engineer: [infantry, foot, no]
  cavalry: [infantry, cavalry, no]
  command-post: [infantry, towed, no]
  gun: [gun, towed, no]
  howitzer: [gun, towed, no]
  mortar: [gun, towed, no]

counters:
  # type: [name, kind, attack, weapon, range, defence, move]
  german:
    at-50: [50mm anti-tank gun, gun, 8, A, 5, 3, 0]
    at-75: [75mm anti-tank gun, gun, 13, A, 6, 2, 0]
    at-88: [88mm anti-tank gun, gun, 20, A, 20, 1, 0]
    flak-20: [20mm flak, gun, 4, H, 10, 1, 0]
    flak-20-quad: [20mm quad flak, gun, 14, H, 10, 1, 0]
    howitzer-75: [75mm infantry gun, howitzer, 2, H, 12, 2, 0]
    howitzer-150: [150mm infantry gun, howitzer, 20, H, 12, 2, 0]
    mortar-81: [81mm mortar, mortar, 3, M, 12, 3, 1]
    mortar-120: [120mm mortar, mortar, 15, M, 20, 2, 0]
    engineer: [Engineers, engineer, 3, I, 4, 10, 1]
    security: [Security, infantry, 2, I, 4, 5, 1]
    rifle: [Rifles, infantry, 3, I, 6, 8, 1]
    smg: [Submachine guns, infantry, 6, I, 3, 6, 1]
    cp: [Command post, command-post, 0, none, 0, 1, 0]
    wagon: [Wagons, wagon, 0, none, 0, 1, 3]
    truck: [Trucks, truck, 0, none, 0, 1, 12]
    halftrack: [Halftracks, halftrack, 2, I, 4, 4, 10]
    sdkfz-234-1: [SdKfz 234/1, armoured-car, 2, H, 4, 3, 16]
    puma: [Puma, armoured-car, 6, A, 5, 3, 14]
    sdkfz-234-4: [SdKfz 234/4, armoured-car, 13, A, 8, 3, 14]
    maultier: [Maultier, sp-howitzer, 50, H, 12, 4, 10]
    wespe: [Wespe, sp-howitzer, 40, H, 32, 5, 8]
    hummel: [Hummel, sp-howitzer, 60, H, 24, 6, 8]
    gw-38: [GW 38(M), assault-gun, 10, H, 12, 5, 6]
    wirbelwind: [Wirbelwind, assault-gun, 14, H, 10, 6, 8]
    stuh-42: [StuH 42, assault-gun, 14, H, 12, 12, 8]
    marder-3: [Marder III, assault-gun, 12, A, 8, 7, 8]
    stug-3: [StuG III, assault-gun, 12, A, 8, 12, 8]
    hetzer: [Hetzer, assault-gun, 12, A, 8, 12, 6]
    jgdpz-4: [JgdPz IV, assault-gun, 16, A, 12, 9, 8]
    nashorn: [Nashorn, assault-gun, 20, A, 20, 6, 8]
    jgdpz-5: [JgdPz V, assault-gun, 20, A, 12, 15, 9]
    jgdpz-6: [JgdPz VI, assault-gun, 22, A, 12, 18, 5]
    lynx: [Lynx, tank, 2, A, 4, 6, 10]
    pzkw-4: [PzKw IV, tank, 14, A, 8, 8, 8]
    panther: [Panther, tank, 16, A, 12, 12, 10]
    tiger-1: [Tiger I, tank, 15, A, 12, 12, 8]
    tiger-2: [Tiger II, tank, 20, A, 12, 16, 6]
  russian:
    mg-12: [12.7mm machine gun, gun, 6, I, 6, 2, 0]
    at-45: [45mm anti-tank gun, gun, 7, A, 3, 3, 0]
    at-57: [57mm anti-tank gun, gun, 9, A, 4, 3, 0]
    at-76: [76.2mm anti-tank gun, gun, 12, A, 5, 2, 0]
    howitzer-76: [76.2mm howitzer, howitzer, 3, H, 10, 2, 0]
    howitzer-122: [122mm howitzer, howitzer, 40, H, 20, 1, 0]
    mortar-82-motorised: [82mm mortar (motorised), mortar, 2, M, 12, 3, 1]
    mortar-82: [82mm mortar, mortar, 3, M, 12, 3, 1]
    mortar-120: [120mm mortar, mortar, 24, M, 20, 2, 0]
    engineer: [Engineers, engineer, 3, I, 2, 8, 1]
    recon: [Reconnaissance, infantry, 3, I, 1, 4, 1]
    rifle: [Rifles, infantry, 5, I, 4, 16, 1]
    guards: [Guards, infantry, 6, I, 5, 18, 1]
    smg: [Submachine guns, infantry, 8, I, 1, 12, 1]
    cavalry: [Cavalry, cavalry, 10, I, 3, 8, 3]
    cp: [Command post, command-post, 0, none, 0, 1, 0]
    wagon: [Wagons, wagon, 0, none, 0, 1, 3]
    truck: [Trucks, truck, 0, none, 0, 1, 12]
    halftrack: [Halftracks, halftrack, 2, I, 1, 2, 10]
    su-152: [SU-152, assault-gun, 40, H, 10, 16, 7]
    su-76: [SU-76, assault-gun, 12, A, 5, 9, 9]
    su-85: [SU-85, assault-gun, 14, A, 8, 12, 11]
    su-100: [SU-100, assault-gun, 16, A, 8, 15, 8]
    jsu-122: [JSU-122, assault-gun, 17, A, 10, 15, 7]
    kv-85: [KV-85, tank, 15, A, 8, 13, 10]
    t-34c: [T-34c, tank, 12, A, 6, 9, 11]
    t-34-85: [T-34/85, tank, 15, A, 8, 10, 11]
    js-2: [JS II, tank, 18, A, 8, 12, 8]
    js-3: [JS III, tank, 18, A, 12, 14, 8]

# In each table, `cells` is the pattern that every cell must match, and `hint` says it in words.
tables:
  increments:  # rule 2.2, by movement factor
    cells: '(1[0-6]|[1-9])( (1[0-6]|[1-9]))*'
    hint: increments from 1 to 16, with spaces between
    columns: [moves-on]
    rows:
      1: [8]
      2: [4 12]
      3: [3 8 13]
      4: [2 6 10 14]
      5: [3 6 9 12 15]
      6: [1 4 7 9 12 15]
      7: [1 3 6 8 10 13 15]
      8: [1 3 5 7 9 11 13 15]
      9: [1 3 4 6 8 10 12 13 15]
      10: [1 2 4 6 7 9 10 12 14 15]
      11: [1 2 4 5 7 8 9 11 12 14 15]
      12: [1 2 3 5 6 7 9 10 11 13 14 15]
      13: [1 2 3 4 6 7 8 9 10 12 13 14 15]
      14: [1 2 3 4 5 6 7 9 10 11 12 13 14 15]
      15: [1 2 3 4 5 6 7 8 9 10 11 12 13 14 15]
      16: [1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16]

  movement:  # rule 3.2, in MF
    cells: '[1-9][0-9]?|\+[0-9]|barred'
    hint: a cost such as 2, an extra cost such as +3, or barred
    columns: [tracked, vehicle, cavalry, truck, foot]
    rows:
      open: [1, 1, 1, 2, 1]
      on-or-off-slope: [2, 2, 2, 3, 1]
      along-slope: [3, 3, 3, 4, 1]
      swamp: [barred, barred, barred, barred, 1]
      pond: [barred, barred, barred, barred, barred]
      green-side: [3, barred, +0, barred, 1]
      out-of-gully: [+3, +3, +3, +3, +0]

  stacking:  # rules 3.6 and 6.3: units that a hex holds, by the wrecks in it
    cells: '[0-9]'
    hint: a number of units from 0 to 9
    columns: [german, russian]
    rows:
      no-wrecks: [3, 2]
      1-german: [2, 1]
      2-german: [1, 1]
      1-russian: [1, 1]
      more-wrecks: [0, 0]

  weapons:  # rule 5.2: what an attack factor is multiplied by
    cells: '[0-9]|[1-9]/[1-9]'
    hint: a multiplier such as 2 or 1/2, or 0 for no effect
    columns: [armoured-near, armoured-far, other]
    rows:
      a: [2, 1, 1/2]
      h: [1, 1/2, 1]
      m: [1/2, 1/2, 1]
      i: [0, 0, 1]

  combat:  # rule 5.5, by modified roll
    cells: 'X|DD|D|-'
    hint: X, DD, D or -
    columns: [1-4, 1-3, 1-2, 1-1, 2-1, 3-1, 4-1]
    rows:
      -2: [DD, X, X, X, X, X, X]
      -1: [D, DD, X, X, X, X, X]
      0: ['-', D, DD, DD, X, X, X]
      1: ['-', D, D, DD, X, X, X]
      2: ['-', '-', D, D, DD, X, X]
      3: ['-', '-', '-', D, DD, X, X]
      4: ['-', '-', '-', '-', D, DD, X]
      5: ['-', '-', '-', '-', D, DD, X]
      6: ['-', '-', '-', '-', '-', '-', X]
      7: ['-', '-', '-', '-', '-', '-', DD]
      8: ['-', '-', '-', '-', '-', '-', DD]
