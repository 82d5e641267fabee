"""How a sentence is written for one reader."""
