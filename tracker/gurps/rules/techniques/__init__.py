"""Techniques in play. Each hook is owned by a sheet that has any."""
