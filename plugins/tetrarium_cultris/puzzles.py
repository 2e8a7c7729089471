"""Ruggu's boards: the pieces, the rows from the top, and a hint."""

STAGES = (
    "O #..#######/#..####### Drop it in.",
    "TL ...##...##/.#####.### One gap each.",
    "LI ########../....#####./#########. Think one piece ahead.",
    "TT #####....#/######.... Soft drop, then slide it under.",
    "TJT ##...#####/##.......#/##.####.## Tuck again.",
    "J .#########/...####### Lower it, then turn: a kick takes it down.",
    "TL #####....#/####...###/#####.#### Turn it in at the bottom.",
    "JI ....######/#.########/#...###### Stand it up, lower it and turn.",
    "LJ ##.##..###/##.###.###/#..###.### A half turn kicks down too.",
    "IIO ##..######/##..##..../#....##### Half a turn gets it in.",
    "IOJO ###.######/#...#...../#...###.../###.###### Order matters.",
    "IOJJ ....##.###/.........#/##.#######/##.####### Look for the down kick.",
    "JIJJI ..#..#####/..#..#####/.........#/..##.##### Look for the tuck.",
    "JITJLJI #........./#.##....../#.##..#.../#.##..##.#/#.######.# Plan it all first.",
    "JITIILIIOL #..#....../#..#....../#..#....../#..#....#./#..#...#.#/#..##.#### The last one.",
)
