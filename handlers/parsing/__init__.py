"""From what people type or tap to commands and moves. It knows no table."""
