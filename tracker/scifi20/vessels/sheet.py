"""What a vehicle or starship is."""

from msgspec import Struct


class Vessel(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, tag_field="kind", tag="vessel"):
    si: int = 100
