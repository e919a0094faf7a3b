"""`bayespage schema`: print the JSON Schema of a spec."""

import json
from argparse import Namespace

from ...spec.schema import json_schema
from ..console import Console


def run(options: Namespace, console: Console) -> None:
    """Print the schema to standard output."""
    print(json.dumps(json_schema(), indent=2, ensure_ascii=False))
