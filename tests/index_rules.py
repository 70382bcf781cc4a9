"""`python -m tests.index_rules` brings the index of GURPS's rule modules up to date. It keeps the topics."""

import json

from tracker.engine.rule_modules import listing
from tracker.gurps.rulebook import RULEBOOK
from tracker.resources import resource

PATH = resource("catalogue", "gurps_index.toml")


def main():
    modules = RULEBOOK.modules
    lines = [PATH.read_text(encoding="utf-8").partition("[modules]")[0] + "[modules]"]
    for name in sorted(modules.names):
        topics = listing(modules.rules_of(name), modules.index.topics).items()
        cases = ", ".join(f'"{topic}" = {json.dumps(found, ensure_ascii=False)}' for topic, found in topics)
        lines.append(f'"{name}" = {{{cases}}}')
    PATH.write_text("\n".join(lines) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
