"""The name under which the manual of earlier releases gave the model tree."""

from lexsem.learn.lmt import LogisticModelTree

__all__ = ["LogisticModelTree"]
