"""Where data comes from: mixtures, built-in examples and users' files."""

import lazy_loader

# `bayesviz.examples` is looked up as an attribute of this package, so the module is imported on that first use.
__getattr__, _, _ = lazy_loader.attach(__name__, ["examples"])
