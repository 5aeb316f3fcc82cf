"""Regions, projections and separability: numbers in, numbers out."""
