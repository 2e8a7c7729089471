"""Tetrarium's games as Gymnasium and PettingZoo environments. Importing this package registers them."""

from typing import TYPE_CHECKING, Any

try:
    import gymnasium
except ModuleNotFoundError as error:
    error.add_note('The environments need the extra "gym": pip install "tetrarium[gym]"')
    raise

if TYPE_CHECKING:
    from .duel import DuelEnv

__all__ = ["parallel_env"]

gymnasium.register(
    "Tetrarium/Stacker-v0",
    entry_point="tetrarium_gym.stacker:StackerEnv",
    vector_entry_point="tetrarium_gym.vector:vector_env",
)
gymnasium.register("Tetrarium/Tetraworld-v0", entry_point="tetrarium_gym.tetraworld:TetraworldEnv")


def parallel_env(mode: str = "free-for-all", players: int = 2, **settings: Any) -> "DuelEnv":
    """A PettingZoo environment in which agents play falling blocks against each other.

    It takes the keywords of `Tetrarium/Stacker-v0`, and `max_cycles`, the steps after which a round is cut short.
    """
    from .duel import DuelEnv

    return DuelEnv(mode, players, **settings)
