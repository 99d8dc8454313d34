version: "2"
linters:
  default: standard
  enable: [copyloopvar, errorlint, gocritic, misspell, nolintlint, unconvert, unparam, usestdlibvars, wastedassign]
  settings:
    staticcheck:
      # ST1003 would reject names that keep Khronos's own spelling, such as V1_0 and EXT_ray_query.
      checks: [all, -ST1003]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
