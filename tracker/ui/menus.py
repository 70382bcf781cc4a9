"""Menus made from the declared commands and a rule system's offers. Each is filled only when it opens."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from textwrap import shorten

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from tracker.engine.attempts import why_refused
from tracker.engine.commands import AnyDeclaration, Command, Parameter
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.parameters import COMBATANT, COMBATANTS, Arguments
from tracker.engine.questions import Option
from tracker.engine.views import Offer
from tracker.ui.document import Document
from tracker.ui.keys import key_for
from tracker.ui.menu_order import COMBATANT_MENU, grouped, path_of
from tracker.ui.plain_text import literal, tooltip

_MOST_OPTIONS = 40
_LONGEST_REASON = 70
Extras = Mapping[str, Callable[[QMenu], object]]
"""By path: what the window adds at the top of a menu of commands."""


def lazy_menu(title: str, fill: Callable[[QMenu], object], parent: QWidget | None) -> QMenu:
    """A menu that is filled afresh each time that it opens."""
    menu = QMenu(title, parent)
    menu.setToolTipsVisible(True)

    def refill() -> None:
        for action in menu.actions():
            if (submenu := action.menu()) and submenu.parent() is menu:
                submenu.deleteLater()
        menu.clear()
        fill(menu)

    menu.addAction("…").setEnabled(False)  # macOS hides a menu that is empty, or holds only separators.
    menu.aboutToShow.connect(refill)
    return menu


def add_item(
    menu: QMenu, text: str, run: Callable[[], object], tip: str = "", shortcut: str = "", checked: bool | None = None
) -> QAction:
    """The shortcut is only shown: the window binds it, so that it works while the menu is closed."""
    action = menu.addAction(literal(text))
    action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
    action.setShortcut(key_for(shortcut))
    action.setShortcutVisibleInContextMenu(True)
    action.setMenuRole(QAction.MenuRole.NoRole)
    action.setToolTip(tooltip(tip or text))
    if checked is not None:
        action.setCheckable(True)
        action.setChecked(checked)
    action.triggered.connect(lambda: run())
    return action


def command_for(document: Document, declaration: AnyDeclaration, ids: Sequence[Id]) -> Command:
    """A command about these combatants, or for a turn action about the active one. It asks for the rest."""
    if declaration.turn_action and declaration.passes_turn:
        return declaration.partly()  # An order to a crowd names nobody: it would mean that fighter alone, even a PC.
    if declaration.turn_action:
        ids = _actor(document, declaration)
    first = next(iter(declaration.parameters.values()), None)
    if first and ids and first.kind.general is COMBATANT:
        return declaration.partly(**{first.name: ids[0]})
    if first and ids and first.kind.general is COMBATANTS:
        return declaration.partly(**{first.name: tuple(ids)})
    return declaration.partly()


def _actor(document: Document, declaration: AnyDeclaration) -> tuple[Id, ...]:
    """The active one; or nobody, so that the card asks, where it is only for those whom that one carries."""
    active, kind = document.encounter.active, declaration.subject
    if active is None:
        return ()
    suited = {option.key for option in kind.options(document.fight, {})} if kind and kind.options else ()
    aboard = any(each.carrier == active and each.name in suited for each in document.encounter.present())
    return () if aboard and document.encounter[active].name not in suited else (active,)


def _suits(document: Document, declaration: AnyDeclaration, ids: Sequence[Id]) -> bool:
    """False where a command is for some combatants only, such as people, and these are none of them."""
    kind = declaration.subject
    if declaration.turn_action or not (ids and kind and kind.options):
        return True
    return not {option.key for option in kind.options(document.fight, {})}.isdisjoint(
        document.encounter[who].name for who in ids
    )


def add_commands(menu: QMenu, document: Document, path: str, ids: Sequence[Id], extras: Extras | None = None) -> None:
    """Add the commands on offer whose menu is `path`, and a submenu for each path below it.

    Only the menu bar has `extras`.
    """
    here: dict[str, list[AnyDeclaration]] = {}
    below = {each[len(path) + 1 :].partition("/")[0] for each in extras or () if each.startswith(f"{path}/")}
    if extras and path in extras:
        extras[path](menu)
        menu.addSeparator()
    for declaration in document.system.commands.values():
        home = path_of(declaration, in_context=extras is None)
        if (
            f"{home}/".startswith(f"{path}/")
            and declaration.offered(document.fight)
            and _suits(document, declaration, ids)
        ):
            if home == path:
                here.setdefault(declaration.label, []).append(declaration)
            else:
                below.add(home[len(path) + 1 :].partition("/")[0])
    deeds = [name for name, each in here.items() if each[0].turn_action]
    *groups, rest = grouped(path, [*deeds, *here, *sorted(below)]) or [[]]
    groups += [[name for name in rest if name in deeds], [name for name in rest if name not in deeds]]
    for at, group in enumerate(filter(None, groups)):
        if at:
            menu.addSeparator()
        for name in group:
            if name in below:
                fill = partial(add_commands, document=document, path=f"{path}/{name}", ids=ids, extras=extras)
                menu.addMenu(lazy_menu(literal(name), fill, menu))
            for declaration in here.get(name, ()):
                _add_command(menu, document, declaration, command_for(document, declaration, ids))


def _add_command(menu: QMenu, document: Document, declaration: AnyDeclaration, command: Command) -> None:
    unknown = [each for name, each in declaration.parameters.items() if name not in command.arguments]
    options = _only_missing_options(document, declaration, unknown, command.arguments)
    if not options or declaration.shortcut:
        text = declaration.label.rstrip("…") + ("…" if command.asks or any(each.required for each in unknown) else "")
        refusal = _refusal(document, declaration, command)
        _add_refusable(menu, text, refusal, partial(document.do, command), declaration.summary, declaration.shortcut)
        return

    def completed(key: str) -> Command:
        value = unknown[0].kind.parse(key, document.fight, command.arguments)
        return declaration.partly(**command.arguments, **{unknown[0].name: value})

    def run(key: str) -> None:
        document.attempt(lambda: document.controller.do(completed(key)))

    def fill(submenu: QMenu) -> None:
        for option in options:
            try:
                refusal = _refusal(document, declaration, completed(option.key))
            except BadInput as error:
                refusal = str(error)
            _add_refusable(submenu, option.label, refusal, partial(run, option.key), option.detail)

    menu.addMenu(lazy_menu(literal(declaration.label), fill, menu)).setToolTip(tooltip(declaration.summary))


def _refusal(document: Document, declaration: AnyDeclaration, command: Command) -> str:
    """Why the rules forbid an action, as far as trying it on a copy of the fight can tell before its first card."""
    if declaration.alone or declaration.passes_turn:
        return ""
    trial = document.fight.scratch()
    return why_refused(trial, declaration.perform(trial, command.arguments, command.asks))


def with_refusal(text: str, refusal: str) -> str:
    refusal = refusal.removeprefix(f"{text.rstrip('…')}: ")
    return f"{text}  –  {shorten(refusal, _LONGEST_REASON, placeholder='…').removesuffix('.')}" if refusal else text


def _add_refusable(
    menu: QMenu,
    text: str,
    refusal: str,
    run: Callable[[], object],
    tip: str,
    key: str = "",
    checked: bool | None = None,
) -> None:
    """One that is against the rules says why. It can still be picked, and leads to "Do it anyway"."""
    action = add_item(menu, with_refusal(text, refusal), run, refusal or tip, key, checked)
    if refusal:
        font = menu.font()
        font.setItalic(True)
        action.setFont(font)


def _only_missing_options(
    document: Document, declaration: AnyDeclaration, unknown: list[Parameter], known: Arguments
) -> list[Option]:
    """When all that is left to say is one pick from a short list, the menu offers it and saves a card."""
    if len(unknown) != 1 or not unknown[0].required or unknown[0].kind.options is None:
        return []
    options = list(declaration.options_for(document.fight, unknown[0], known))
    return options if len(options) <= _MOST_OPTIONS else []


def take_offer(document: Document, offer: Offer) -> None:
    if offer.command and document.do(offer.command) and offer.then and document.question is None:
        document.do(offer.then)


def add_offers(menu: QMenu, document: Document, offers: Iterable[Offer]) -> None:
    for offer in offers:
        if offer.more:
            fill = partial(add_offers, document=document, offers=offer.more)
            menu.addMenu(lazy_menu(literal(offer.label), fill, menu))
        elif offer.command:
            run = partial(take_offer, document, offer)
            _add_refusable(menu, offer.label, offer.refusal, run, offer.tip, offer.shortcut, offer.chosen or None)


def fill_combatant_menu(menu: QMenu, document: Document, ids: Sequence[Id]) -> None:
    from tracker.engine.map_offers import offers_on

    if len(ids) == 1:
        add_offers(menu, document, offers_on(document.controller, ids[0]))
        menu.addSeparator()
        add_item(menu, "Edit the sheet…", partial(document.edit_wanted.emit, ids[0], ""), shortcut="Ctrl+I")
    add_commands(menu, document, COMBATANT_MENU, ids)


def combatant_menu(document: Document, ids: Sequence[Id], parent: QWidget | None) -> QMenu:
    """The context menu of one or more combatants. It deletes itself once it has been shown."""
    menu = context_menu(parent)
    fill_combatant_menu(menu, document, tuple(ids))
    return menu


def drop_down(menu: QMenu, button: QWidget) -> None:
    """Open it under the button, or else over it: on top of the button, a second click would pick an item."""
    corner, height = button.mapToGlobal(QPoint()), menu.sizeHint().height()
    screen = button.screen().availableGeometry()
    below, above = corner.y() + button.height(), corner.y() - height
    menu.popup(QPoint(corner.x(), above if below + height > screen.bottom() and above >= screen.top() else below))


def context_menu(parent: QWidget | None) -> QMenu:
    menu = QMenu(parent)
    menu.setToolTipsVisible(True)
    menu.aboutToHide.connect(menu.deleteLater)
    return menu
