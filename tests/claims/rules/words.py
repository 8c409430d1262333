"""Claims in templates/words, which name a step's stages and mistakes."""

from claims.predicates import is_general


def get_loss_name(t):
    return t.lesson.settings.loss or "mse"


RULES = {
    "error.order": lambda t, order: order == (t.lesson.settings.error or "predicted-actual"),
    "loss.is": lambda t, name: name == get_loss_name(t),
    "mistake.averages": lambda t: not get_loss_name(t).endswith("sse"),
    "mistake.subtotal": lambda t: t.written < len(t.batch),
    "mistake.factor": lambda t, factor: factor == 2 and get_loss_name(t) in ("mse", "sse"),
    "mistake.half": lambda t, factor, *, text: (
        factor == 2 and get_loss_name(t) == ("half-sse" if "sum" in text else "half-mse")
    ),
    "gradient.uphill.subtract": is_general,
}
