"""At its default threshold, garbage collection takes a sixth of a build and frees few cycles."""

import gc


def raise_gc_threshold() -> None:
    gc.set_threshold(200_000)
