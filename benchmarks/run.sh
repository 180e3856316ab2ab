#!/usr/bin/env bash
# Remakes the tables and the plot of docs/benchmarks.md. Arguments go to senseval2.py.
set -euo pipefail
cd "$(dirname "$0")"
python senseval2.py --plot ../docs/benchmarks.png "$@"
python other_corpora.py
python glossary.py
python documents.py
python service.py
python small_jobs.py
python scale.py
