site_name: Rainforest Rules
site_description: The rules of the games Costa Rica and Tropico, as prose that runs. Unofficial.
copyright: Unofficial. The text, code and pictures are our own, under the MIT licence.
site_url: !ENV SITE_URL # only the "not found" page and the site map need it
strict: true
use_directory_urls: false # so that the pages can be read straight from a folder

theme:
  name: material
  font: false # no request to another host
  favicon: assets/icon.svg
  logo: assets/icon.svg
  features:
    - content.code.copy
    - navigation.footer
    - navigation.sections
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle: { icon: material/weather-night, name: Switch to the dark theme }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle: { icon: material/weather-sunny, name: Switch to the light theme }

extra_css: [assets/stepper.css, assets/site.css, assets/guide.css, assets/search/box.css]
extra_javascript: [assets/stepper.js, assets/site.js, assets/fit.js, assets/search/box.js]

# Every clause is linked from the implementers' table, so a clause on no page is a missing anchor.
validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn
  links:
    absolute_links: relative_to_docs

exclude_docs: |
  node_modules/
  __pycache__/
not_in_nav: |
  /examples/

# Zensical runs no hooks. tests/site/with_zensical.py does their work for it.
hooks: [reference/rainforest_site/pages/hook.py, tests/machines/site_hook.py]

plugins:
  - search: { enabled: false } # we have our own, in assets/search
  - mkdocstrings:
      handlers:
        python:
          paths: [reference, spec]
          options:
            extensions:
              - griffe_inherited_docstrings
              - griffe_fieldz: { add_fields_to: docstring-attributes }
            heading_level: 2
            inherited_members: true
            members_order: source
            separate_signature: true
            preload_modules: [rainforest_spec]
            show_bases: false
            show_root_heading: true
            show_signature_annotations: true
            show_source: false
            docstring_section_style: list

markdown_extensions: # a mapping, so that options can be laid over it
  rainforest_site.pages: {}
  admonition: {}
  attr_list: {}
  def_list: {}
  md_in_html: {}
  tables: {}
  toc: { permalink: true, permalink_title: Link to this, toc_depth: 3 }
  pymdownx.details: {}
  pymdownx.highlight: { line_spans: _line } # so that each line can wrap to its own indent
  pymdownx.snippets: { check_paths: true } # paths start where the builder is run: here
  pymdownx.superfences: {}
  pymdownx.tabbed: { alternate_style: true }

nav:
  - Home: index.md
  - Costa Rica:
      - How to play Costa Rica: costa-rica/how-to-play.md
      - The rules of Costa Rica: costa-rica/rules.md
      - Worked examples: costa-rica/examples.md
      - What the rulebook leaves open: costa-rica/rulings.md
  - Tropico:
      - How to play Tropico: tropico/how-to-play.md
      - The rules of Tropico: tropico/rules.md
      - Worked examples: tropico/examples.md
      - What the rulebook leaves open: tropico/rulings.md
  - Both games:
      - Playground: playground.md
      - Stand-ins and sources: sources.md
      - Why trust it: trust.md
  - For programmers:
      - The Python engine: programmers/engine.md
      - Write a game server: programmers/server.md
      - Start from a position: programmers/positions.md
      - Property testing: programmers/hypothesis.md
      - Bots and adapters: programmers/bots.md
  - For implementers:
      - Start here: implementers/index.md
      - Tutorial: implementers/tutorial.md
      - Protocol: implementers/protocol.md
      - Formats: implementers/formats.md
      - Testing your engine: implementers/testing.md
      - Testing a real server: implementers/server.md
      - Checking your logs: implementers/logs.md
      - Checking your shuffle: implementers/deals.md
      - Test vectors: implementers/vectors.md
      - Your own components: implementers/components.md
      - Clauses by rulebook section: implementers/sections.md
      - Invariants: implementers/invariants.md
  - Reference:
      - Commands: reference/commands.md
      - Python API: reference/api.md
      - Design: reference/design.md
      - Contributing: reference/contributing.md
      - Search: reference/search.md
      - Finding mistakes: reference/measurements.md
      - Speed: reference/speed.md
