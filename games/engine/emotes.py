"""The only things that one seat can say to another: there is no free chat."""

from typing import Literal

Emote = Literal["gasp", "laugh", "smirk", "think", "phew", "clap"]
