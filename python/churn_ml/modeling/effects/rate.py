"""From the save rate that was assumed to the one that was measured."""

import numpy as np
from scipy.special import softmax

# The mean of what is believed without an assumption, and the chance that one is beside the point.
VAGUE_RATE = 0.2
DOUBT = 0.2
CLEAR_HARM = 1.96


def believed_rate(measured: float, error: float, assumed: float | None) -> float:
    """The posterior mean. An offer is taken to do no harm until the trial's interval says so.

    Otherwise a weak offer and an unlucky draw would turn the list upside down.
    """
    if measured < -CLEAR_HARM * error:
        return measured
    rates = np.linspace(max(measured - 8 * error, 0), max(measured, 0) + 8 * error, 2001)[1:]
    log_prior = np.log(DOUBT / VAGUE_RATE) - rates / VAGUE_RATE
    if assumed:
        # A gamma density of shape 2 around the assumption, which may well be out by a half.
        around = np.log((1 - DOUBT) * 4 * rates / assumed**2) - 2 * rates / assumed
        log_prior = np.logaddexp(log_prior, around)
    return float(softmax(log_prior - ((rates - measured) / error) ** 2 / 2) @ rates)
