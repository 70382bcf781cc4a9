"""Fits a row to one sheet's trait, by reading what its brackets and notes say into its features."""
