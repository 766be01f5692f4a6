"""Reading and writing data: files, positions, saves and records. It knows no game."""
