from .playfield import Field
from .weights import Outlook, Verdict, Weights

def best_placement(field: Field, weights: Weights, outlook: Outlook = ..., budget: int = 0) -> Verdict: ...
