"""Surprise, speed, mounts, flight, height and the cinematic rules."""
