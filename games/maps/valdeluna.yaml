# A Spanish hill village among olive groves.
terrain: |
  ................g..www.
  ...sss..........fw..w..
  ..shhs.......w.ggww....
  ..sshs.ww....wwg.......
  ....s..ww......p.....t.
  ww....ww...s.........t.
  .w....w..sshss.........
  .........sTTTs.........
  ..........sshs....ww...
  .t..........s..w...w.ww
  .t............www....ww
  ........ww....www..s...
  ...w..g.www......sshs..
  ..wwwwg.www......shhs..
  ......f..w.....w..sss..
  ......gg......ww.......
  .......g...............
roads:
  - [A11, B10, C11, E10, F10, K8, L8, N7, O8, P7, Q8, U6, V6, W6]
  - [L8, L12, M13, M17]
  - [L7, L3, K3, K1]
places:
  L6: Valdeluna
  B8: Las Eras
  V3: La Venta
  E3: El Calvario
  T14: Cerro Rojo
  J13: Olive Groves
