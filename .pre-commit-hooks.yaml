- id: lemmacheck
  name: lemmacheck check
  description: Verify the project's claims and run their property tests.
  entry: lemmacheck check
  language: python
  pass_filenames: false
  files: (\.py|(^|/)pyproject\.toml)$
- id: lemmacheck-audit
  name: lemmacheck audit
  description: Check the steps of the documents that changed.
  entry: lemmacheck audit
  language: python
  require_serial: true
  files: \.(tex|md|ipynb)$
