"""Damage, wounds and fatigue."""
