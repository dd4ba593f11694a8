# yaml-language-server: $schema=../../schema/policy.schema.json
# Blockers: something that the call needs is not there. Within one kind, the first rule that matches wins, and files
# are read in the order of their names. Classes are ASCII and `.` is a byte, so other characters go in `(?:a|b)`.
failures:
  # Windows has a `python` on PATH that only opens its Store.
  - category: python-is-store-stub
    regex: 'Python was not found; run without arguments to install from the Microsoft Store|未找到 Python.*Microsoft Store'
    subject: ''
    behindZero: always
    by: [python, python3]
    advice:
      en: This `python` only opens the Microsoft Store; use `py` or `uv run python`, or ask the user to install Python.
      zh: 这个 `python` 只是打开 Microsoft Store 的占位程序；请改用 `py` 或 `uv run python`，或请用户安装 Python。
    examples: {match: ['Python was not found; run without arguments to install from the Microsoft Store, or disable this shortcut from Settings']}

  # PowerShell cannot read a line that was written for bash. An error's id is in English in every language.
  - &bash-syntax
    category: bash-syntax-in-powershell
    id: bash-syntax-in-powershell.chain
    regex: "The token '(?:&&|\\|\\|)' is not a valid statement separator|^\\+ .*(?:&&|\\|\\|).*\\n(?:.*\\n){1,12}? +\\+ FullyQualifiedErrorId : InvalidEndOfLine"
    subject: '&&'
    advice:
      en: 'Windows PowerShell 5.1 has no `&&` or `||`; write `a; if ($?) { b }`, or make one call for each command.'
      zh: 'Windows PowerShell 5.1 不支持 `&&` 和 `||`；请写成 `a; if ($?) { b }`，或每条命令单独调用。'
    examples:
      match: ["The token '&&' is not a valid statement separator in this version.",
        "+ npm ci && npm test\n+        ~~\n标记“&&”不是此版本中的有效语句分隔符。\n    + FullyQualifiedErrorId : InvalidEndOfLine"]
  - <<: *bash-syntax
    id: bash-syntax-in-powershell.redirection
    regex: "Missing file specification after redirection operator|The '<' operator is reserved for future use|FullyQualifiedErrorId : (?:MissingFileSpecification|RedirectionNotSupported)"
    subject: '<<'
    advice:
      en: PowerShell has no `<` and no here-document; pipe a here-string (`@'…'@ | python -`) or `Get-Content FILE` into the program.
      zh: PowerShell 不支持 `<` 和 here-document；请通过管道传入 here-string（`@'…'@ | python -`）或 `Get-Content 文件`。
    examples: {match: ['     | Missing file specification after redirection operator.']}
  - <<: *bash-syntax
    id: bash-syntax-in-powershell.variable
    regex: "The term '(?:export|[A-Za-z_]\\w*=[^'\\n]*)' is not recognized|ObjectNotFound: \\((?:export|[A-Za-z_]\\w*=.*):String\\)"
    subject: export
    advice: {en: "In PowerShell, set a variable with `$env:NAME = 'value'; command`.", zh: "在 PowerShell 中请用 `$env:NAME = 'value'; 命令` 设置变量。"}
    examples: {match: ["CI=1: The term 'CI=1' is not recognized as a name of a cmdlet"]}
  - <<: *bash-syntax
    id: bash-syntax-in-powershell.null
    regex: '(?i)^out-file ?: .*[A-Z]:\\dev\\null'
    subject: /dev/null
    advice: {en: 'Windows has no `/dev/null`; write `2>$null`.', zh: 'Windows 没有 `/dev/null`；请写成 `2>$null`。'}
    examples: {match: ['out-file : Could not find a part of the path ''C:\dev\null''.']}

  # BSD's sed takes the script for a backup suffix, and then reads the file's name as the script.
  - category: bsd-sed-in-place
    regex: '^sed: 1: "(?:(?:(?:[\w.~-]{2}|[.~]?/)[\w./~-]*)?\w{1,2}\.[A-Za-z]\w*|[A-Z][a-z]+file|[\w.~-]{2}[\w./~-]{10,} \.\.\.|/(?:Users|tmp|private|var)/[\w./-]+ \.\.\.)(?:\\n|\n)?": |^sed: -I or -i may not be used with stdin'
    subject: ''
    behindZero: signed
    advice: {en: "This is BSD's sed, whose `-i` needs a suffix; write `sed -i '' SCRIPT FILE`.", zh: "这是 BSD 的 sed，`-i` 必须带后缀；请写成 `sed -i '' 脚本 文件`。"}
    examples:
      match: ['sed: 1: "config.yml": command c expects \ followed by text', 'sed: 1: "src/components/Button. ...": unterminated substitute pattern']
      noMatch: ['sed: 1: "s/a/b": unterminated substitute in regular expression', 'sed: 1: "s/index.js/main.js": unterminated substitute in regular expression']

  - category: command-not-found
    regex: '^.*(?:: |：)(?<subject>[^\s:]+?)(?:: |：)(?:command not found|未找到命令|找不到命令|命令未找到)$'
    also:
      - '^\S+: command not found: (?<subject>\S+)'
      - '^\S+: (?:line )?\d+: (?:exec: )?(?<subject>[^\s:]+): not found$'
      - '^(?:/usr/bin/)?(?:env|xargs|nice|g?make(?:\[\d+\])?): (?<subject>[^\s:/*]+): (?:No such file or directory|Command not found|没有那个文件或目录)$'
      - '(?:failed to run command|无法运行命令) (?<subject>[^\s/]+): (?:No such file or directory|没有那个文件或目录)$'
      - ", in _execute_child\\n(?: .*\\n)*FileNotFoundError: .*: '(?<subject>[^'/\\n]+)'"
      - '\bspawn(?:Sync)? (?<subject>\S+) ENOENT'
      - 'exec: "(?<subject>[^"\n]+)": executable file not found'
      - "'(?<subject>[^'\\n]+)' is not recognized as (?:a name|the name|an internal)"
      - '无法将“(?<subject>.+?)”项识别为'
      - "'(?<subject>[^'\\n]+)' 不是内部或外部命令"
      # The last lines of a PowerShell record are ASCII, however the rest arrives.
      - '\+ CategoryInfo +: ObjectNotFound: \((?<subject>[^\s()]+):String\) \[\], CommandNotFoundException'
    subjectIsName: true
    behindZero: always
    advice: {en: 'The program is not installed or not on PATH; use another one, or install it first.', zh: 该程序未安装或不在 PATH 中，请改用其他程序或先安装它。}
    examples:
      match: ['bash: line 1: pipx: command not found', 'bash: 第 1 行：pipx：未找到命令', 'zsh: command not found: rg',
        'sh: 1: pipx: not found', 'env: ‘pipx’: No such file or directory', 'Error: spawn ffmpeg ENOENT',
        "rg: The term 'rg' is not recognized as a name of a cmdlet"]
      noMatch: ['bash: line 1: type: pipx: not found', 'env: ‘./run’: No such file or directory']

  - category: unknown-subcommand
    regex: '^error: no such (?:sub)?command:? `(?<name>[^`\n]+)`'
    also:
      - "^\\w+: '(?<name>[^'\\n]+)' is not a \\w+ command"
      - '(?i)^(?:error: |\w+: )?(?:unknown|unrecognized|invalid) (?:sub)?command:? ["''`]?(?<name>[\w:-]+)'
      - '^go (?<name>\S+): unknown command'
    subject: '${name}'
    subjectIsName: true
    behindZero: always
    advice: {en: 'This version has no such subcommand; read its help, or install the extension that adds it.', zh: 当前版本没有这个子命令，请查看帮助或安装提供它的扩展。}
    examples:
      match: ['error: no such command: `watch`', "git: 'lfs' is not a git command. See 'git --help'.", 'unknown command "x" for "gh"']

  - &missing-module
    category: missing-module
    regex: '^(?:E +(?:ModuleNotFound|Import)Error|\S*python[\d.]*(?:\.exe)?): No module named ''?(?<subject>[\w.]+)'
    also:
      - '^\S*python[\d.]*: Error while finding module specification .*No module named ''(?<subject>[\w.]+)'
      - "^(?:Error(?: \\[\\w+\\])?: | +)Cannot find (?:module|package) '(?<subject>[^'/.\\n][^'\\n]*)'"
      - 'cannot load such file -- (?<subject>\S+)'
      - "Could not find (?:gem )?'(?<subject>[^' \\n]+)[^'\\n]*'.* (?:in locally installed gems|in any of the|among \\d+)"
      - 'no required module provides package (?<subject>[^\s;:]+)'
      - "^Can't locate (?<subject>\\S+) in @INC"
      - "error\\[E0463\\]: can't find crate for `(?<subject>\\w+)`"
      - '\b(?:ClassNotFoundException|NoClassDefFoundError): (?<subject>[\w./$]+)'
      - '^Error in library.*there is no package called (?<subject>\S+)'
    pick: last
    subjectIsName: true
    behindZero: always
    advice: {en: 'Install it into the environment that runs this, or switch to the interpreter that has it.', zh: 请把它安装到实际运行的环境中，或改用已安装它的解释器。}
    examples:
      match: ["E   ModuleNotFoundError: No module named 'pytz'", '/usr/bin/python3: No module named pytest',
        "Error: Cannot find module 'express'", "Error [ERR_MODULE_NOT_FOUND]: Cannot find package 'zod' imported from /a.mjs",
        "in `require': cannot load such file -- rack (LoadError)", 'a.go:7:2: no required module provides package gopkg.in/yaml.v3; to add it:']
      noMatch: ["Skipping: No module named 'lxml'"]
  # A script can catch this one, print it and go on.
  - <<: *missing-module
    id: missing-module.traceback
    regex: '^(?:ModuleNotFound|Import)Error: No module named ''?(?<subject>[\w.]+).*'
    also: []
    behindZero: last
    examples: {match: ["ModuleNotFoundError: No module named 'pytz'"]}

  - category: missing-library
    regex: 'fatal error: ''?(?<subject>[^\s:'']+\.h(?:pp|h|xx)?)(?:: No such file|'' file not found|: 没有那个文件)'
    also:
      - '\bld(?:\.\w+)?: (?:cannot find|library not found for|error: unable to find library) (?<subject>-l[\w+.-]+)'
      - '(?<subject>[\w+.-]+\.so[\d.]*): cannot open shared object file'
      - "^(?:No package|Package) '(?<subject>[\\w+.-]+)'.* found$"
    subjectIsName: true
    behindZero: always
    advice: {en: 'Install the development package that provides it, or correct the search path.', zh: 请安装提供它的开发包，或修正搜索路径。}
    examples:
      match: ['net.c:1:10: fatal error: acme.h: No such file or directory', '/usr/bin/ld: cannot find -lssl: No such file or directory',
        'app: error while loading shared libraries: libpq.so.5: cannot open shared object file: No such file or directory']

  - category: missing-script
    regex: '(?i)\bmissing script: "?(?<subject>[\w:.-]+)'
    also:
      - '(?:error|ERR_PNPM\w+) +Command "(?<subject>[^"\n]+)" not found'
      - "No rule to make target [`'](?<subject>[^'\\n]+)'"
      - '没有规则可制作目标“(?<subject>.+?)”'
      - "(?:Task|Don't know how to build task) '(?<subject>[^'\\n]+)'(?: not found| \\()"
      - '[Jj]ustfile does not contain recipe `(?<subject>[^`\n]+)`'
    subject: '${tool}:${subject}'
    subjectIsName: true
    behindZero: always
    advice: {en: List the project's scripts or targets and use one that exists., zh: 请列出项目已有的脚本或目标，并从中选择。}
    examples: {match: ['npm error Missing script: "build"', 'npm ERR! missing script: lint', "make: *** No rule to make target 'docs'.  Stop."]}

  - category: no-project-here
    regex: '(?:could not find|[Cc]ould not locate|could not find a|No|no POM in this directory.*?) `?(?<subject>Cargo\.toml|Gemfile|pubspec\.yaml|pyproject\.toml|composer\.json|package\.json)\b'
    also:
      - '\b(?<subject>go\.mod) file not found'
      - 'No targets specified and no (?<subject>makefile) found'
      - 'Could not read (?<subject>package\.json)'
      - 'there is no (?<subject>POM) in this directory'
    subjectIsName: true
    behindZero: always
    advice: {en: Run it from the project's own folder; search for the manifest first., zh: 请先找到项目的清单文件，再在其所在目录中运行。}
    examples:
      match: ['error: could not find `Cargo.toml` in `/a` or any parent directory', 'go: go.mod file not found in current directory or any parent directory',
        'make: *** No targets specified and no makefile found.  Stop.']

  - category: package-not-found
    regex: '^ERROR: No matching distribution found for (?<subject>[\w.-]+)'
    also:
      - '^npm (?:ERR!|error) 404 +(?:The requested resource )?''(?<subject>@?[^@''\n]+)@'
      - 'No matching version found for (?<subject>@?[^@\s]+)'
      - '^E: (?:Unable to locate package|无法定位软件包) (?<subject>\S+)'
      - "^E: Package '(?<subject>[^'\\n]+)' has no installation candidate"
      - '(?:no matching package named|the crate) `(?<subject>[\w-]+)` (?:found|could not be found)'
      - 'No available formula with the name "(?<subject>[^"\n]+)"'
      - "Could not find a valid gem '(?<subject>[^'\\n]+)'"
      - 'Could not find (?:a matching version of )?package (?<subject>[\w-]+/[\w-]+)'
      - 'Could not find artifact (?<subject>\S+)'
    subjectIsName: true
    behindZero: always
    advice: {en: 'Check the name and version, and whether the package index is up to date and reachable.', zh: 请核对包名和版本，并确认软件源已更新且可以访问。}
    examples:
      match: ['ERROR: No matching distribution found for reqeusts==9', "npm error 404  'left-padd@*' is not in this registry.", 'E: Unable to locate package foo']

  - category: dependency-conflict
    regex: '\bERESOLVE\b|ResolutionImpossible|failed to select a version for|could not be resolved to an installable set|could not find compatible versions|version solving failed'
    subject: '${program}'
    behindZero: always
    advice: {en: The requested versions exclude one another; change a constraint., zh: 所要求的版本互相冲突，请调整版本约束。}
    examples: {match: ['npm ERR! code ERESOLVE', 'error: failed to select a version for `syn`.']}

  - category: managed-environment
    regex: '^error: externally-managed-environment'
    subject: pip
    behindZero: always
    advice: {en: Make a virtual environment and install into that., zh: 请创建虚拟环境并安装到其中。}
    examples: {match: ['error: externally-managed-environment']}

  - category: wrong-version
    regex: 'requires a different Python|requires rustc \d|requires go >= \d|UnsupportedClassVersionError|code EBADENGINE|ERR_PNPM_UNSUPPORTED_ENGINE|Your Ruby version is|version `GLIBC\S+ not found'
    advice: {en: The installed toolchain is not the version that is needed; switch to one that is., zh: 已安装的工具链版本不符合要求，请切换到合适的版本。}
    examples: {match: ["ERROR: Package 'a' requires a different Python: 3.8.1 not in '>=3.10'"]}

  - category: missing-variable
    regex: '(?:: |：)(?<subject>\w+)(?:: |：)(?:unbound variable|parameter (?:null or )?not set|未绑定的变量)$'
    also:
      - '^    raise KeyError\(key\) from None\nKeyError: ''(?<subject>[A-Z][A-Z0-9_]+)''$'
      - '^  File "<frozen os>".*\nKeyError: ''(?<subject>\w+)''$'
      - '(?i:environment variable) ["''`$]?(?<subject>[A-Z][A-Z0-9_]+)["''`]? (?:is |was )?(?:not set|required|missing|not found|must be set)'
    subjectIsName: true
    advice: {en: 'Set the variable in the same command, since a later call may not keep it, or ask the user for it.', zh: 变量未必会保留到下一次调用，请在同一条命令中设置该变量，或向用户索取。}
    examples: {match: ['./deploy: line 3: REGION: unbound variable', 'error: environment variable DATABASE_URL is not set']}

  - category: container-engine-down
    regex: 'Cannot connect to the Docker daemon|(?:trying to connect|failed to connect) to the (?:Docker daemon|docker API)|Cannot connect to Podman'
    subject: docker
    behindZero: always
    by: [docker, docker-compose, podman]
    advice: {en: No container engine is reachable from here; work without it or ask the user to start one., zh: 当前无法连接容器引擎，请改用不依赖它的方式，或请用户启动它。}
    examples: {match: ['Cannot connect to the Docker daemon at unix:///var/run/docker.sock. Is the docker daemon running?']}

  - category: container-not-found
    regex: '(?:No such (?:container|image): |pull access denied for |manifest for )(?<subject>[\w./:@-]*\w)'
    also: ['Error from server \(NotFound\): \S+ "(?<subject>[^"\n]+)" not found']
    subjectIsName: true
    advice: {en: List what exists and use one of those names., zh: 请先列出现有的名称，再从中选择。}
    examples: {match: ['Error response from daemon: No such container: web', 'Error from server (NotFound): pods "api" not found']}

  - category: needs-terminal
    regex: '(?i)input device is not a TTY|a terminal is required|stdin is not a terminal|/dev/tty: No such device|terminal prompts disabled|EOFError: EOF when reading a line'
    subject: '${program}'
    advice: {en: There is no terminal here; use the program's non-interactive flags., zh: 这里没有终端，请使用该程序的非交互选项。}
    examples: {match: ['the input device is not a TTY', 'sudo: a terminal is required to read the password']}
