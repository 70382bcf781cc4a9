"""Times sight past 500 walls beside testing every wall for every hex. Run: python -m tests.board.benchmark"""

from random import Random
from time import process_time
from timeit import repeat

from tracker.board.hexes import Hex
from tracker.board.layout import Board, Wall
from tracker.board.rings import disc
from tracker.board.segments import Segment, anchor, meets
from tracker.board.sight import visible_hexes

EYE, RADIUS = Hex.at(30, 30), 20


def scattered_walls():
    random = Random(1)
    for _ in range(500):
        x, y = random.uniform(0, 52), random.uniform(0, 60)
        yield Wall((x, y), (x + random.uniform(-2, 2), y + random.uniform(-2, 2)))


def by_every_wall(board):
    segments, eye = [Segment(wall.start, wall.end) for wall in board.walls], anchor(EYE)
    spots = {hex: anchor(hex) for hex in disc(EYE, RADIUS)}
    return {hex for hex, spot in spots.items() if not any(meets(eye, spot, segment) for segment in segments)}


def main():
    board = Board(60, 60, walls=tuple(scattered_walls()))
    assert visible_hexes(board, EYE, RADIUS) == by_every_wall(board)
    for name, run in (
        ("indexed", lambda: visible_hexes(board, EYE, RADIUS)),
        ("every wall", lambda: by_every_wall(board)),
    ):
        print(f"{name}: {min(repeat(run, timer=process_time, number=1, repeat=5)) * 1000:.1f} ms")


if __name__ == "__main__":
    main()
