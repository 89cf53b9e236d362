"""The write flows. Each is a function of a `Trial` that arranges, acts in `faulty()`, and asserts."""

FLOWS = {}

ON_EVERY_PATH = ("authorizer", "workers.relay", "workers.dispatch")
"""Their calls are the same in all flows, so only the flows that name them in `also` fail them."""


def flow(function=None, *, also=(), exact=True):
    """`exact` is false where a retry rightly leaves more items than one clean pass does."""

    def register(function):
        function.spared, function.exact = set(ON_EVERY_PATH) - set(also), exact
        FLOWS[function.__name__] = function
        return function

    return register(function) if function else register
