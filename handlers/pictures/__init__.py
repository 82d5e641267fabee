"""The pictures. Nothing is imported here, so that an ordinary move never loads Pillow."""
