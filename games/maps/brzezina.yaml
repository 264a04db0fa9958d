# A Polish village and its railway embankment, behind a belt of woods.
terrain: |
  ...w....g..........sss.
  ..www...g.........shhs.
  ..w.....f.........ssWs.
  .....w..gg.ww.......s..
  .....ww..g.ww..........
  .........gm....t.......
  .t.......mm...tt.....t.
  ..............t........
  .......................
  .....s.ww..ww..........
  ...sshs...www.....ww...
  ...shhs...........www..
  ....sss................
  ww.......ww............
  ww........w............
roads:
  - [A7, B7, C7, E8, F7, G8, H7, I8, J7, K8, L7, M8, O7, Q8, R7, S8, U7, V7, W7]
  - [P7, P10, O11, O15]
  - [G8, G5, H4, H3, J2, K3, L2, O4, O5, P5, P7]
hexsides:
  brown: [Q4/R4, Q5/R4, Q5/R5, Q6/R5, Q6/R6, Q7/R6, Q9/R8, Q9/R9, Q10/R9, Q10/R10, Q11/R10,
          Q11/R11]
places:
  N5: Brzezina
  B4: Zawady
  U2: Hill 268
  F12: Hill 241
  M11: Manor Wood
  R9: Embankment
