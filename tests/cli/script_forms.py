"""Every form of every typed command. Run it as a module to list them for a new release."""

from tracker.systems import SYSTEMS, system_for


def script_forms():
    commands = ((key, command) for key in SYSTEMS for command in system_for(key).commands.values())
    return sorted(f"{key}: {form}" for key, command in commands for form in command.forms)


if __name__ == "__main__":
    print("\n".join(script_forms()))
