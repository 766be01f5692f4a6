# Build the manual with `./dev mkdocs build`, or read it with `./dev mkdocs serve`.
site_name: kotx
site_dir: build/site
strict: true
theme:
  name: readthedocs
  navigation_depth: 3
plugins: [search]
hooks: [docs/outside_links.py]
exclude_docs: __pycache__/
not_in_nav: /files/

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

nav:
  - Home: index.md
  - Guides:
      - guides/browser.md
      - guides/play.md
      - guides/library.md
      - guides/front-end.md
      - guides/embed.md
      - guides/certify.md
      - guides/extend.md
      - guides/bots.md
      - guides/contributing.md
  - Reference:
      - reference/rules.md
      - reference/cards.md
      - reference/evolutions.md
      - reference/expansions.md
      - reference/race.md
      - reference/commands.md
      - reference/command-line.md
      - reference/web.md
      - reference/api.md
      - reference/library.md
      - reference/matches.md
      - reference/events.md
      - reference/json.md
      - reference/server.md
      - reference/limits.md
      - reference/embedding.md
      - reference/certifying.md
      - reference/cases.md
      - reference/pack-file.md
      - reference/behaviours.md
      - reference/plugins.md
      - reference/hooks.md
      - reference/effects.md
      - reference/bots.md
      - reference/odds.md
      - reference/simulation.md
      - reference/training.md
      - reference/architecture.md
  - Measurements:
      - measurements/speed.md
      - measurements/bots.md
      - measurements/study.md
      - measurements/race.md
      - measurements/certifying.md
      - measurements/soak.md
      - measurements/mutation-testing.md
