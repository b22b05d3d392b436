"""The build's learned stages, in order."""

from kg.build.stage import Stage
from kg.home import Home
from models import phrases
from models.polarity import seeds
from models.primitives import stage as primitives
from models.substitution import stage as substitution


def stages(home: Home, model: str = "fast", seeded: bool = True) -> list[Stage]:
    """Without the learned seeds this is the paper's own method."""
    first = [seeds.stage(home)] if seeded else []
    return [*first, phrases.stage(), substitution.stage(home, model), *primitives.stages(home)]
