"""Training and its figures, worked out on threads so that the window never stands still."""
