"""What is stored, under which key, in which format and for how long."""
