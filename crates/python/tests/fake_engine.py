"""A UCI engine that says what it was told, and behaves as its option `Mood` says."""

import sys

heard = []
mood = "calm"
for line in map(str.strip, sys.stdin):
    heard.append(line)
    if line == "uci":
        print("id name Fake 1\nid author Nobody")
        print("option name Hash type spin default 16 min 1 max 64\noption name MultiPV type spin default 1 min 1 max 9")
        print("option name Mood type combo default calm var calm var crash var hang var cheat")
        print("option name Clear Hash type button\noption name Log File type string default\nuciok")
    elif line == "isready":
        print("readyok")
    elif line.startswith("setoption name Mood"):
        mood = line.split()[-1]
    elif line == "quit" or (line.startswith("go") and mood == "crash"):
        sys.exit(3)
    elif line.startswith("go") and mood != "hang":
        print("info depth 1 multipv 1 score cp 5 upperbound pv d2d4\ninfo depth x\nnoise")
        print("info depth 2 seldepth 3 multipv 1 score cp 31 wdl 1 998 1 nodes 9 time 1500 pv e2e4 e7e5")
        print("info depth 2 multipv 2 score mate -4 pv f2f3\ninfo string", "|".join(heard))
        heard.clear()
    if line == "stop" or (line.startswith("go") and "infinite" not in line and mood != "hang"):
        print("bestmove", "e2e5" if mood == "cheat" else "e2e4 ponder e7e5")
    sys.stdout.flush()
