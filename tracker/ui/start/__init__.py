"""The start page, and the lesson that goes with the first example."""
