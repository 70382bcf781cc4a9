"""Steers round two calls that abort under Wine. test-wine.sh makes this its Python's sitecustomize."""

import _winapi
import importlib.machinery

del _winapi.CopyFile2
_execute = importlib.machinery.ExtensionFileLoader.exec_module


def _execute_and_mend(loader, module):
    _execute(loader, module)
    if module.__name__ == "PySide6.QtGui":
        module.QGuiApplication.setDesktopSettingsAware(False)


importlib.machinery.ExtensionFileLoader.exec_module = _execute_and_mend
