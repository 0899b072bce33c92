version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - errorlint
    - gocognit
    - gocritic
    - intrange
    - lll
    - misspell
    - modernize
    - nolintlint
    - revive
    - rowserrcheck
    - testifylint
    - unconvert
    - unparam
    - usestdlibvars
    - wastedassign
  settings:
    gocognit: {min-complexity: 25}
    # These two find an assignment or a call that is hidden in a condition.
    gocritic: {enabled-checks: [initClause, sloppyReassign]}
    lll: {line-length: 120, tab-width: 4}
    testifylint: {disable: [require-error]}
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt, goimports, golines]
  settings:
    goimports: {local-prefixes: [github.com/robotsaudit]}
    golines: {max-len: 120, tab-len: 4, reformat-tags: false}
issues: {max-issues-per-linter: 0, max-same-issues: 0}
