site_name: syntalex
theme: readthedocs
validation:
  anchors: warn
  omitted_files: warn
nav:
  - index.md
  - Tutorials: [researchers.md, engineers.md]
  - Guides:
      - labelling.md
      - glossary.md
      - evaluation.md
      - tagging.md
      - deployment.md
      - running.md
      - ensembles.md
      - wordnet.md
  - Reference: [commands.md, api.md, terms.md, formats.md, words.md, systems.md, encoders.md]
  - Figures: [benchmarks.md, papers.md]
  - architecture.md
markdown_extensions:
  - mkdocs-click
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
