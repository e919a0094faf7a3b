site_name: bayespage
site_description: Compile Bayesian classifiers and networks into self-contained web pages.
site_dir: manual

theme:
  name: material
  font: false
  features: [content.code.copy, navigation.footer, navigation.sections]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      toggle: {icon: material/weather-night, name: Switch to dark}
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      toggle: {icon: material/weather-sunny, name: Switch to light}

extra_css: [manual.css]

plugins: [search, bayespage]

markdown_extensions:
  - admonition
  - pymdownx.highlight
  - pymdownx.superfences
  - toc: {permalink: true}

validation:
  omitted_files: warn
  anchors: warn

nav:
  - Start: index.md
  - Tutorials:
      - first-model.md
      - clinical-calculator.md
      - first-key.md
      - messages.md
      - first-network.md
  - How to make a model:
      - data.md
      - sources.md
      - tables.md
      - calculators.md
      - keys.md
      - text.md
      - networks.md
      - network-files.md
      - structure-search.md
  - How to check and update it:
      - model-card.md
      - privacy.md
      - counts.md
      - gates.md
  - How to publish it:
      - appearance.md
      - hosting.md
      - embedding.md
      - mkdocs-and-sphinx.md
  - Reference:
      - spec.md
      - command.md
      - reading.md
      - answers.md
      - page.md
      - python.md
      - script.md
      - arithmetic.md
      - formats.md
      - limits.md
      - speed.md
      - architecture.md
