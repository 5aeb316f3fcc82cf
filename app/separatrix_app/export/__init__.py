"""Pictures, animations and pages made from a run."""
