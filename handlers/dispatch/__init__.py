"""Reads a text as a command, finds where it belongs, and has it carried out."""
