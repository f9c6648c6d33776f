"""The renderers and displayables, and the names that scripts have imported along with them."""

from ._action_player import SceneActionPlayer
from ._dynamic import DynamicRig
from ._engine import RENPY_AVAILABLE
from ._figures import StaticRig
from ._manager import SceneManager
from ._renderer import RigDisplayable, RigRenderer
from ._scenery import SceneDisplayable, SceneRenderer
from .animation import Animation, AnimationLibrary, AnimationPlayer
from .attachment import (
    AttachmentBinding,
    AttachmentConfig,
    AttachmentInstance,
    AttachmentLibrary,
    AttachmentPoseState,
    compute_attachment_transform,
    get_attachment_part_world_transform,
)
from .audio import (
    CHANNEL_POSE,
    CHANNEL_SCENE,
    CHANNEL_SFX_PREFIX,
    SFX_CHANNEL_COUNT,
    play_sound,
    stop_channel,
)
from .math2d import Transform2D, Vec2
from .overlay import Overlay, OverlayLibrary, OverlayPart
from .pose import Pose, PoseLibrary, apply_pose, flip_posed_rig
from .rig import Part, Rig
from .scene import (
    ActionStepper,
    Scene,
    SceneAction,
    SceneActionStep,
    SceneActionTrack,
    SceneAttachment,
    SceneBackground,
    SceneCharacter,
    SceneItem,
    SceneLayer,
)

__all__ = [
    "CHANNEL_POSE",
    "CHANNEL_SCENE",
    "CHANNEL_SFX_PREFIX",
    "RENPY_AVAILABLE",
    "SFX_CHANNEL_COUNT",
    "ActionStepper",
    "Animation",
    "AnimationLibrary",
    "AnimationPlayer",
    "AttachmentBinding",
    "AttachmentConfig",
    "AttachmentInstance",
    "AttachmentLibrary",
    "AttachmentPoseState",
    "DynamicRig",
    "Overlay",
    "OverlayLibrary",
    "OverlayPart",
    "Part",
    "Pose",
    "PoseLibrary",
    "Rig",
    "RigDisplayable",
    "RigRenderer",
    "Scene",
    "SceneAction",
    "SceneActionPlayer",
    "SceneActionStep",
    "SceneActionTrack",
    "SceneAttachment",
    "SceneBackground",
    "SceneCharacter",
    "SceneDisplayable",
    "SceneItem",
    "SceneLayer",
    "SceneManager",
    "SceneRenderer",
    "StaticRig",
    "Transform2D",
    "Vec2",
    "apply_pose",
    "compute_attachment_transform",
    "flip_posed_rig",
    "get_attachment_part_world_transform",
    "play_sound",
    "stop_channel",
]
