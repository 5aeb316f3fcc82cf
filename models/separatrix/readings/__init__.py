"""What the views show: figures read off a frame or a run."""
