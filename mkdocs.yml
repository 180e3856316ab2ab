site_name: syntalex
theme: readthedocs
validation:
  anchors: warn
  omitted_files: warn
nav:
  - index.md
  - tutorial.md
  - glossary.md
  - formats.md
  - words.md
  - systems.md
  - encoders.md
  - evaluation.md
  - improving.md
  - tagging.md
  - deployment.md
  - running.md
  - ensembles.md
  - optimal-ensembling.md
  - wordnet.md
  - all-words.md
  - papers.md
  - benchmarks.md
  - api.md
  - architecture.md
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          options:
            heading_level: 3
            show_root_heading: true
            show_root_full_path: false
            show_source: false
            show_bases: false
