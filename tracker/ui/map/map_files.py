"""Pictures and maps from files, and the map to a file. A file is decoded in full before the fight is changed."""

from collections.abc import Callable, Generator, Sequence
from concurrent.futures import wait
from pathlib import Path

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QFileDialog, QWidget
from shiboken6 import isValid

from tracker.board.layout import Background, Board
from tracker.engine.commands import Command
from tracker.engine.encounter import Id
from tracker.engine.map_fitting import covering
from tracker.engine.map_images import TOP_LEFT, image_key, set_portrait
from tracker.engine.map_places import MAX_HEXES, MAX_SIDE
from tracker.engine.mapping import lay_squares, replace_map
from tracker.engine.public import public_view
from tracker.files.atomic import write_atomically
from tracker.files.importers import uvtt
from tracker.files.text import read_limited
from tracker.ui.document import Document
from tracker.ui.map.camera import extent
from tracker.ui.map.pictures import Picture, picture_for, picture_threads, png_bytes, portrait_for
from tracker.ui.map.scene import Scene, gm_scene, players_scene
from tracker.ui.map.whole_map import drawing_whole
from tracker.ui.progress import run_with_progress
from tracker.ui.save_dialog import choose_save_path

Then = Callable[[], object] | None

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".jfif", ".webp")
_LARGEST_EXPORT = 6000
"""Pixels on the longer side."""
_PICTURES = " ".join(f"*{suffix}" for suffix in PICTURE_SUFFIXES)
_MAPS = " ".join(f"*{suffix}" for suffix in uvtt.SUFFIXES)


def is_picture_file(path: Path) -> bool:
    return path.suffix.lower() in PICTURE_SUFFIXES


def is_map_file(path: Path) -> bool:
    return is_picture_file(path) or path.suffix.lower() in uvtt.SUFFIXES


def _once_decoded(
    document: Document, path: Path, picture: Picture, command: Callable[[QImage], Command], then: Then = None
) -> None:
    scene = document.scene_key

    def finish() -> None:
        if not isValid(document) or document.scene_key != scene:
            return
        if picture.problem:
            document.notify(f"{path.name} {picture.problem}.")
        elif document.do(command(picture.copies[0])) and then:
            then()

    picture.when_ready(finish)


def import_map(document: Document, path: Path, to_fit: Then = None) -> None:
    """`to_fit` is called once a bare picture has been laid, since it has yet to be fitted to the grid."""
    with document.reporting():
        if is_picture_file(path):
            _import_background(document, path, read_limited(path), to_fit)
        else:
            _import_squares(document, path, uvtt.read_uvtt(path))


def _import_background(document: Document, path: Path, data: bytes, then: Then) -> None:
    def command(image: QImage) -> Command:
        """Until it is fitted, the picture is as large as it takes to cover the map, so that no token is lost."""
        board = document.encounter.board or document.fight.blank_board
        area = extent(board)
        pixels = max(1.0, min(image.width() / area.width(), image.height() / area.height()))
        laid = covering(board, Background("", pixels, TOP_LEFT), (image.width(), image.height()))
        columns, rows = max(board.columns, laid.columns), max(board.rows, laid.rows)
        if max(columns, rows) > MAX_SIDE or columns * rows > MAX_HEXES:
            columns, rows = board.columns, board.rows
        return replace_map(laid.__replace__(columns=columns, rows=rows), data)

    _once_decoded(document, path, picture_for(image_key(data), data), command, then)


def _import_squares(document: Document, path: Path, found: uvtt.SquareMap) -> None:
    def command(image: QImage) -> Command:
        background = Background("", image.width() / found.squares[0])
        board = Board(darkness=found.darkness, walls=found.walls, lights=found.lights, background=background)
        return lay_squares(board, found.image, image.width(), image.height())

    _once_decoded(document, path, picture_for(image_key(found.image), found.image), command)


def import_portrait(document: Document, path: Path, who: Sequence[Id]) -> None:
    def command(image: QImage) -> Command:
        return set_portrait(tuple(who), png_bytes(image))

    with document.reporting():
        data = read_limited(path)
        _once_decoded(document, path, portrait_for(image_key(data), data), command)


def _exporting(scene: Scene, path: Path) -> Generator[int, None, None]:
    """Packing a large picture takes as long as drawing it, and cannot be done in steps: it has a thread."""
    for image, share in drawing_whole(scene, _LARGEST_EXPORT):  # noqa: B007
        yield round(share * 70)
    packing = picture_threads().submit(png_bytes, image)
    while wait([packing], 0.005).not_done:
        yield 70
    write_atomically(path, packing.result())


def export_map(document: Document, window: QWidget, path: Path, for_players: bool = False) -> None:
    scene = players_scene(public_view(document.system, document.fight)) if for_players else gm_scene(document)
    work = _exporting(scene, path)
    run_with_progress(document, window, work, "Exporting the map…", f"The map is saved as {path.name}.")


def choose_map_file(document: Document, parent: QWidget, to_fit: Then = None) -> None:
    name, _ = QFileDialog.getOpenFileName(parent, "Import a map", "", f"Pictures and maps ({_PICTURES} {_MAPS})")
    if name:
        import_map(document, Path(name), to_fit)


def choose_portrait(document: Document, parent: QWidget, who: Sequence[Id]) -> None:
    name, _ = QFileDialog.getOpenFileName(parent, "Choose a portrait", "", f"Pictures ({_PICTURES})")
    if name:
        import_portrait(document, Path(name), who)


def choose_export(document: Document, parent: QWidget, for_players: bool) -> None:
    if path := choose_save_path(parent, "Export the map", Path("map.png"), {".png": "PNG pictures"}):
        export_map(document, parent, path, for_players)
