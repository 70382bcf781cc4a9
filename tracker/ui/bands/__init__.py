"""The diagram of range bands."""
