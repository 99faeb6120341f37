"""Fits naive Bayes with kernel densities, and finds its errors at every stop of the bandwidth slider."""

from fractions import Fraction

import numpy as np

from bayesviz import kit
from bayesviz.classifiers.base import subtract_row_max
from bayesviz.classifiers.naive_bayes import KernelNB
from bayesviz.kit import say
from bayesviz.topics.bandwidth import BANDWIDTH_AXIS, BANDWIDTHS
from bayesviz.topics.plane.errors import Curves
from bayesviz.topics.plane.fits import Fit, evaluate, mistakes_and_test_error, trainable_dataset
from bayesviz.topics.plane.settings import PlaneSettings


@kit.remember
def _base_model(settings: PlaneSettings) -> KernelNB:
    data = trainable_dataset(settings)
    return KernelNB().fit(data.scaled_points, data.labels)


def kernel_model(settings: PlaneSettings, bandwidth: Fraction) -> KernelNB:
    return _base_model(settings).with_bandwidth(bandwidth)


@kit.remember
def kernel_fit(settings: PlaneSettings, bandwidth: Fraction) -> Fit:
    return evaluate(kernel_model(settings, bandwidth), trainable_dataset(settings))


@kit.remember
def bandwidth_curves(settings: PlaneSettings) -> Curves:
    data, model = trainable_dataset(settings), _base_model(settings)

    def predict_by_bandwidth(points: kit.Array) -> kit.Array:
        """Return the predicted classes, indexed by [bandwidth, point]."""
        joints = model.joint_by_bandwidth(points, kit.with_progress(BANDWIDTHS, say("Trying each bandwidth")))
        # `subtract_row_max` makes a tie exact, so that floating-point noise does not choose its winner.
        return np.array([model.classes_.astype(np.uint8)[subtract_row_max(joint).argmax(axis=1)] for joint in joints])

    is_wrong, test = mistakes_and_test_error(predict_by_bandwidth, data)
    return Curves.of_errors(
        data, BANDWIDTH_AXIS, np.array(BANDWIDTHS, float), training=is_wrong.mean(axis=1), test=test
    )
