"""The ways in: messages become actions, and views become words and buttons."""

import gc

# Before anything else loads: imports make many objects that never die, and a move makes few cycles.
gc.set_threshold(200_000)
