"""Base classes that follow scikit-learn's estimator API without depending on scikit-learn.

A constructor stores its arguments unchanged, and `fit` validates them. A fitted attribute has a name that ends in “_”.
Only a method that scikit-learn itself calls may import scikit-learn. Some of our error messages contain
scikit-learn's own phrases, because its estimator checks and its users search for those phrases.
"""

import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from functools import cache
from inspect import signature
from typing import Any, Self

import numpy as np

from bayesviz.errors import InputError
from bayesviz.language.messages import joined, quoted, say


class Estimator:
    """A model that works with scikit-learn's `clone`, pipelines and parameter searches."""

    # These attributes describe a subclass to scikit-learn.
    _sklearn_type: str | None = None  # "classifier", "regressor", or None for a transformer
    _input_tags: tuple[str, ...] = ()  # the fields of scikit-learn's `InputTags` that are true for the model
    _poor_score = False  # whether the model is unsuited to the data of scikit-learn's estimator checks

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """Return the constructor's arguments.

        Parameters
        ----------
        deep : bool, default=True
            Has no effect, because no parameter is itself an estimator.

        Returns
        -------
        dict
            The value of each parameter, by name.
        """
        return {name: getattr(self, name) for name in signature(type(self)).parameters}

    def set_params(self, **parameters: Any) -> Self:
        """Change parameters. The new values take effect at the next `fit`.

        Parameters
        ----------
        **parameters
            New values for the constructor's arguments.

        Returns
        -------
        self
        """
        known = self.get_params()
        if unknown := [name for name in parameters if name not in known]:
            raise InputError(
                say(
                    "{model} has no parameter {name}. Its parameters are: {known}.",
                    model=type(self).__name__,
                    name=quoted(unknown[0]),
                    known=joined(known) or say("none"),
                )
            )
        vars(self).update(parameters)
        return self

    def __repr__(self) -> str:
        arguments = ", ".join(f"{name}={value!r}" for name, value in self.get_params().items())
        return f"{type(self).__name__}({arguments})"

    def __sklearn_clone__(self) -> Self:
        return type(self)(**deepcopy(self.get_params()))

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags, InputTags, RegressorTags, Tags, TargetTags, TransformerTags

        return Tags(
            estimator_type=self._sklearn_type,
            input_tags=InputTags(**dict.fromkeys(self._input_tags, True)),
            target_tags=TargetTags(required=self._sklearn_type is not None),
            classifier_tags=ClassifierTags(poor_score=self._poor_score) if self._sklearn_type == "classifier" else None,
            regressor_tags=RegressorTags(poor_score=self._poor_score) if self._sklearn_type == "regressor" else None,
            transformer_tags=TransformerTags() if self._sklearn_type is None else None,
        )

    def get_metadata_routing(self) -> Any:
        """Tell scikit-learn's metadata routing to pass `sample_weight` to every method that accepts it."""
        from sklearn.utils.metadata_routing import MetadataRequest

        request = MetadataRequest(owner=type(self).__name__)
        for method in "fit", "partial_fit", "score":
            if hasattr(self, method) and "sample_weight" in signature(getattr(self, method)).parameters:
                getattr(request, method).add_request(param="sample_weight", alias=True)
        return request

    def _read_parameters(self) -> None:
        """Validate the constructor's arguments, and store the parsed values in private attributes."""

    @contextmanager
    def _fitting(self) -> Iterator[None]:
        """Wrap the body of `fit`. A failure leaves the model unfitted, so that it never mixes an old and a new fit."""
        try:
            self._read_parameters()
            yield
        except BaseException:
            for attribute in [name for name in vars(self) if name.endswith("_")]:
                delattr(self, attribute)
            raise


def check_fitted(model: object) -> None:
    if not any(name.endswith("_") for name in vars(model)):
        raise not_fitted_error()


def not_fitted_error() -> InputError:
    error_class = _sklearn_compatible(InputError, "NotFittedError")
    return error_class(say("The model has not seen any data yet. Call fit first."))


def flat_target(y: Any) -> Any:
    """Return y in one dimension. A table with one column is accepted too, with scikit-learn's usual warning."""
    # Nested lists and other array-likes become an array, so that their shape can be checked.
    if not hasattr(y, "ndim") and (hasattr(y, "__array__") or (isinstance(y, list) and y and isinstance(y[0], list))):
        y = np.asarray(y, dtype=object if isinstance(y, list) else None)
    if getattr(y, "shape", ())[1:] == (1,):
        warning = say("A column-vector y was passed when a 1d array was expected, so its one column is used.")
        warnings.warn(warning, _sklearn_compatible(UserWarning, "DataConversionWarning"), stacklevel=2)
        return np.asarray(y)[:, 0].tolist()
    # NumPy stores rows of unequal length as a one-dimensional array of lists.
    is_ragged = isinstance(y, list | np.ndarray) and np.iterable(y) and len(y) > 0 and isinstance(y[0], list)
    if isinstance(y, str) or not np.iterable(y) or getattr(y, "ndim", 1) != 1 or is_ragged:
        raise InputError(say("y should be a 1d array or a flat list, with one value for each row."))
    return y


def _sklearn_compatible(base: type, name: str) -> type[Any]:
    """Return an exception class that can be caught both as `base` and as scikit-learn's class of this name.

    If scikit-learn has not been imported, no caller can be catching its exceptions, so `base` itself will do.
    """
    module = sys.modules.get("sklearn.exceptions")
    return _common_subclass(base, getattr(module, name)) if module else base


@cache
def _common_subclass(base: type, sklearn_class: type) -> type[Any]:
    if issubclass(sklearn_class, base):
        return sklearn_class
    namespace = {"__module__": __name__, "__reduce__": _pickle_as_input_error}
    return type(sklearn_class.__name__, (base, sklearn_class), namespace)


def _pickle_as_input_error(error: InputError) -> tuple[type, tuple[str]]:
    """A class that is created at run time cannot be pickled, so its instances are pickled as a plain InputError."""
    return InputError, (str(error),)
