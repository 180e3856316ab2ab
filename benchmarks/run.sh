#!/usr/bin/env bash
# Remakes every figure in the docs, in a few hours. Arguments go to senseval2.py.
set -euo pipefail
cd "$(dirname "$0")"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# A checkout has no bytecode yet, and an installed package has.
python -m compileall -q ../syntalex

# docs/benchmarks.md
python senseval2.py --plot ../docs/benchmarks.png "$@"
for name in other_corpora glossary labelling labelling_page all_words documents service ensembles \
  commands one_sentence; do
  python "$name.py"
done
python audit.py line
python scale.py

# docs/papers.md
python -m syntalex reproduce syntalex --format markdown
python weka.py
python -m syntalex reproduce optimal-ensembling --format markdown
python -m syntalex thesaurus "$SYNTALEX_CORPORA"/senseval{2,3} nltk:{line,hard,serve,interest} \
  -o "$scratch/thesaurus.tsv"
python -m syntalex reproduce unsupervised-ensembles --thesaurus "$scratch/thesaurus.tsv" --format markdown
python wordnet_lesk.py
