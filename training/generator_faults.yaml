# Model-labelled. Lines of the T5-small outputs for the WebNLG 2017 test set that UKPLab/plms-graph2text published.
# They are a random 70 of the graphs of two to four triples that are in unseen categories and not in WebNLG 3.0 train,
# less five that could be read either way. A text is faulty if it drops, changes or adds a fact; clumsiness is no fault.
faulty: [1211, 1282, 1365, 1371, 1393, 1447, 1454, 1459, 1474, 1515, 1521, 1535, 1550, 1592, 1603, 1616, 1629, 1631,
  1644, 1652, 1665, 1667, 1673, 1675, 1678, 1700, 1704, 1705, 1708, 1712]
faithful: [1224, 1235, 1241, 1253, 1254, 1256, 1257, 1278, 1312, 1319, 1336, 1340, 1341, 1368, 1379, 1391, 1439, 1477,
  1481, 1491, 1495, 1517, 1546, 1554, 1567, 1584, 1606, 1611, 1655, 1657, 1686, 1699, 1709, 1711, 1714]
