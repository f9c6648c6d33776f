"""Living characters in Ren'Py. `pliant export --to renpy` puts this package into a game, where
00pliant.rpy starts it. docs/renpy.md is the guide.
"""

from ._living import Living
from ._pointing import aim, look
from ._steering import set_control, set_parameter, set_pose

__all__ = ["Living", "aim", "look", "set_control", "set_parameter", "set_pose"]
