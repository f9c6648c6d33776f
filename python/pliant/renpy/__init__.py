"""Living characters in Ren'Py. `pliant export --to renpy` puts this package into a game, where
00pliant.rpy starts it. docs/renpy.md is the guide.
"""

from ._living import Living
from ._pointing import aim, look

__all__ = ["Living", "aim", "look"]
