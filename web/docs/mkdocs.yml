# The manual's site. stage.py gathers its pages, and adds the API reference to `nav`.
site_name: Rondo
strict: true
use_directory_urls: false

theme:
  name: material
  font: false # the default fonts come from another server
  logo: icon.png
  favicon: icon.png
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: black
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: black
  features:
    - content.code.copy
    - navigation.footer
    - navigation.prune
    - search.highlight

extra_css:
  - manual.css

plugins:
  - search:
      # So that `t.play_music(name)` is found by `play_music`, and `RunOptions::relays` by `relays`.
      separator: '[\s\-,:;!=\[\](){}"`/.*&|]+|&[lg]t;|&amp;|&quot;'
      pipeline: [stopWordFilter, trimmer]

markdown_extensions:
  - attr_list
  - pymdownx.highlight
  - pymdownx.superfences
  - tables
  - toc:
      permalink: true

validation:
  nav:
    omitted_files: warn
  links:
    anchors: warn
    unrecognized_links: ignore # those to the gallery's folders, which stage.py checks

not_in_nav: |
  /source/
