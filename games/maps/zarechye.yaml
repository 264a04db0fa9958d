# A brook, a bridge and a hamlet.
terrain: |
  ww...s...g...ww
  w..sshs..f...w.
  ...shhs..g.....
  ....sss.g......
  ........g..tt..
  ........g...t..
  ........g......
  .....ww.gg.....
  .w...ww..gm...w
  .ww......gm..ww
roads:
  - [A6, C7, D6, E7, G6, H6, J5, K6, O4]
  - [L5, L8, M9, M10]
places:
  M6: Zarechye
  F2: Beacon Hill
  G9: Alder Wood
  I7: The Bridge
