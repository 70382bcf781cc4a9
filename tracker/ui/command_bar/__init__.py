"""The line where commands are typed."""
