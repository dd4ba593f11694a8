# yaml-language-server: $schema=../../schema/policy.schema.json
# How the checker of shell scripts says that it failed. It passes in silence, and fails on any remark that it prints.
tools:
  - id: shellcheck
    commands: [shellcheck]
    category: lint
    failed: ['^  https://www\.shellcheck\.net/wiki/SC\d+ -- .*']
    findings: ['^ *\^-*\^? (?<subject>SC\d+.*)', '^\S+:\d+:\d+: (?:error|warning|note): (?<subject>.* \[SC\d+\])$']
    causes:
      file-not-found: ['^\S+: (?<subject>\S+): (?:open|with)BinaryFile: does not exist']
      wrong-file-type: ['^\S+: (?<subject>\S+): (?:open|with)BinaryFile: inappropriate type']
    plain:
      lint: ['"level":"\w+","code":(?<subject>\d{4},"message":"[^"\n]*)', "^<error line=.* source='ShellCheck\\.(?<subject>SC\\d+)'"]
      bad-option: ['^unrecognized option `(?<flag>-[\w-]+)']
      nothing-to-check: ['^No files specified\.$']
      bad-usage: ['^Unknown (?:shell:|format|value for) .*']
    examples: {failed: ['   ^-- SC2086 (info): Double quote to prevent globbing and word splitting.', 'Unknown shell: zsh']}
