# A highway through forest and marsh, and a loggers' track to the south of it.
terrain: |
  .....wwwwwwww..sshss...g...........ww
  ..ww..wwwwwwww.shWWs.m.f...w...wwwwww
  ...w....wwwwwww.sss..m.g.wwwwwwwwww..
  ..........wwwwww....mmg.mwwwwww......
  ............wwwwwwwww.g.m...www......
  ................wwwww.g..............
  .t....................f..tt.......tt.
  ......................g...t..www.....
  ..........wwwww.ww.w.mg..w.ww.w.w....
  ..........wwwwwwwwwwwmgg..w.w........
  ..........wwwwwww.www..g...........w.
  ...ww.........w........f...........ww
  .wwwww.................g.....sss...ww
  .www.............w.....g....shhs..www
  .........www...wwwww.mm.gww.sshs..www
  .......wwwwwwwwwwwww.mmmgwww..s...www
  ........wwwwwwwwwww..ppmgww.........w
roads:
  - [A7, B7, C7, E8, F7, G8, J6, K7, L6, N7, O7, Q8, R7, S8, U7, V7, W7, X7, Y7, AA8, AB7, AC8,
     AF6, AG7, AH6, AI7, AJ6, AK7]
  - [G8, G9, H9, H10, I11, I12, L13, M13, O14, R12, S13, T12, U13, V12, W13, Y12, Z12, AD10,
     AE11, AF10, AG11, AH10, AH9, AI9, AI7]
places:
  AA6: Smolyarnya
  B4: Vyselki
  AJ5: Dubrava
  R1: Hill 171
  K2: Chyorny Les
  AE14: Hill 158
  W8: Log Bridge
  N10: Tar Kilns
