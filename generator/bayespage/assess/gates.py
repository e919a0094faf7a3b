"""A spec's `require`: a model is published only if its card reaches these figures."""

from ..errors import Errors, InputError
from ..spec import Spec
from ..spec.values import place
from .report import Report


def check_gates(spec: Spec, report: Report | None) -> None:
    """Refuse a model whose card misses a required figure, or which has no card."""
    gates = spec.require.list_gates() if spec.require else []
    if gates and report is None:
        hint = "add rows, or name some with `test:`; saved counts alone cannot be scored"
        message = "`require` needs a model card, and there are too few rows to score"
        raise InputError(message, place(gates[0].text), hint)
    errors = Errors()
    for gate in gates:
        value = getattr(report, gate.figure)
        if value is None or not gate.passes(value):
            found = "not defined" if value is None else f"{value:,.6g}"
            message = f"the card's `{gate.figure}` is {found}, and the spec requires {gate.text}"
            errors.add(message, place(gate.text), "check the newest rows before you loosen this")
    errors.raise_any()
