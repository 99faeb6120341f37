"""Naive Bayes with kernel densities on the plane, at one bandwidth and at every stop."""

from fractions import Fraction

import numpy as np

from bayesviz import kit
from bayesviz.classifiers.base import subtract_row_max
from bayesviz.classifiers.naive_bayes import KernelNB
from bayesviz.kit import say
from bayesviz.topics.bandwidth import BANDWIDTH_AXIS, BANDWIDTHS
from bayesviz.topics.plane.error_curves import error_curves
from bayesviz.topics.plane.fits import Fit, judge, trainable
from bayesviz.topics.plane.settings import PlaneSettings


@kit.remember
def _fitted(sample: PlaneSettings) -> KernelNB:
    data = trainable(sample)
    return KernelNB().fit(data.seen(data.points), data.labels)


def kernel_model(sample: PlaneSettings, bandwidth: Fraction) -> KernelNB:
    return _fitted(sample).with_bandwidth(bandwidth)


@kit.remember
def kernel_fit(sample: PlaneSettings, bandwidth: Fraction) -> Fit:
    return judge(kernel_model(sample, bandwidth), trainable(sample))


@kit.remember
def bandwidth_curves(sample: PlaneSettings) -> tuple[kit.Axis, kit.Axis, list[kit.Mark]]:
    data, model = trainable(sample), _fitted(sample)

    def answers(points: kit.Array) -> kit.Array:
        joints = model.joint_by_bandwidth(
            data.seen(points), kit.with_progress(BANDWIDTHS, say("Trying each bandwidth"))
        )
        return np.array([model.classes_.astype(np.uint8)[subtract_row_max(joint).argmax(axis=1)] for joint in joints])

    training = (answers(data.points) != data.labels).mean(axis=1)
    test = data.test_set.error(answers(data.test_set.points)) if data.test_set else None
    stops = np.array(BANDWIDTHS, float)
    return BANDWIDTH_AXIS, *error_curves(stops, BANDWIDTH_AXIS, data, training=training, test=test)
