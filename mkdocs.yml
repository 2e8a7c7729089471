# The manual as a site: `uv run --group docs mkdocs serve`, or `build` to write it into site/.
site_name: Tetrarium
use_directory_urls: false  # so that the pages also open straight from the disk
hooks: [docs/sitetools/pages.py]
extra_css: [sitetools/reference.css]
exclude_docs: |
  *.py
  __pycache__/

theme:
  name: readthedocs
  highlightjs: false  # it would be fetched; Pygments does the job

markdown_extensions:
  - pymdownx.highlight: { noclasses: true }
  - pymdownx.superfences
  - toc: { permalink: true, toc_depth: 3 }

validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [engine, plugins]
          options:
            extensions: [docs/sitetools/docstrings.py]
            docstring_style: null  # plain Markdown
            heading_level: 3
            show_root_heading: true
            show_root_full_path: false
            show_source: false
            show_bases: true
            show_labels: false
            show_if_no_docstring: true
            members_order: source
            filters: ["!^_"]
            merge_init_into_class: true
            separate_signature: true
            show_signature_annotations: true
            signature_crossrefs: true
            line_length: 80

nav:
  - index.md
  - Playing: [cultris.md, rule-sets.md, training.md, review.md, tetraworld.md, hyperwell.md, online.md, settings.md, commands.md, score-table.md]
  - Playing from Python: [python.md]
  - Writing plugins:
      - plugin-tutorial.md
      - plugins.md
      - rules.md
      - rule-tables.md
      - rule-packs.md
      - bots.md
      - exchange.md
      - roguelike-plugins.md
      - screens.md
      - machines.md
      - frontends.md
  - API reference:
      - reference/index.md
      - reference/hooks.md
      - reference/options.md
      - reference/rules.md
      - reference/parts.md
      - reference/built-in-parts.md
      - reference/bots.md
      - reference/stepping.md
      - reference/roguelike.md
      - reference/screens.md
      - reference/widgets.md
      - reference/machines.md
      - reference/frontends.md
      - reference/score-table.md
  - The project: [architecture.md, performance.md, formats.md, platforms.md]
