"""python -m benchmarks [models] [panels]"""

import argparse
from importlib import import_module

PARTS = ["models", "panels"]

parser = argparse.ArgumentParser("python -m benchmarks", description="Measure speed and memory.")
parser.add_argument("parts", nargs="*", help="models, panels, or by default both")
parts = parser.parse_args().parts or PARTS
if not set(parts) <= set(PARTS):
    parser.error(f"choose from {' and '.join(PARTS)}")
for part in parts:
    import_module(f"benchmarks.{part}").main()
