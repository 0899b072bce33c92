version: "2"
linters:
  default: standard
  enable: [bodyclose, copyloopvar, errorlint, gocritic, gocognit, intrange, misspell, modernize, nolintlint, revive, rowserrcheck, testifylint, unconvert, unparam, usestdlibvars, wastedassign]
  settings:
    gocognit: {min-complexity: 40}
    misspell: {ignore-rules: [misspelt]}
    testifylint: {disable: [require-error]}
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports: {local-prefixes: [github.com/robotsaudit]}
issues: {max-issues-per-linter: 0, max-same-issues: 0}
