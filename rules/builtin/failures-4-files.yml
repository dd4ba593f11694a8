# yaml-language-server: $schema=../../schema/policy.schema.json
# Blockers in the file system, and bad usage.
failures:
  - category: not-executable
    regex: '(?:^|: |：| )(?<subject>[^\s:]+)(?:: |：)(?:Permission denied|权限不够|Is a directory|cannot execute)'
    also: ['permission denied: (?<subject>\S+)$']
    exitCodes: [126]
    subjectIsPath: true
    advice: {en: 'Run it through its interpreter, or make it executable if it is yours to change.', zh: 请通过解释器运行它，或在允许的情况下为其添加可执行权限。}
    examples: {match: ['bash: line 1: ./release.sh: Permission denied', 'env: ‘./release.sh’: Permission denied']}

  - category: bad-interpreter
    regex: '(?<subject>[^\s:]+): (?:\S+: bad interpreter|cannot execute: required file not found|cannot execute binary file)'
    subjectIsPath: true
    advice: {en: 'Check its first line, its line endings and the machine that it was built for.', zh: 请检查它的首行、换行符以及目标平台。}
    examples: {match: ['bash: ./run.sh: /bin/bash^M: bad interpreter: No such file or directory']}

  - category: file-not-found
    regex: '(?i)no such file or directory(?:: |, \w+ | @ \w+ - | -- )(?:''(?<subject>[^''\n]+)''|"?(?<bare>[^\s"''(]+))'
    also:
      - '(?:^|[ (\x80-\xff])(?:''|‘|"|`)(?<subject>[^''"\n]+?)(?:''|’|"|`)[^:''"\n]*(?:: |：| \()(?:\[Errno 2\] )?(?:No such file or directory|没有那个文件或目录)'
      - '(?:^|: |：| |\()(?<subject>[^\s:()]+)(?:: |：| \(|\): )(?:Cannot \w+: |无法 \w+: |[Ff]ailed to open stream: )?(?:[Nn]o such file|没有那个文件或目录)'
      - "^Error(?: \\[\\w+\\])?: Cannot find module '(?<subject>[/.][^'\\n]*)'"
      - "(?:can't cd to|Could not open input file:|file or directory not found:|Could not access|Cannot find path|找不到路径) ?(?:'(?<subject>[^'\\n]+)'|(?<bare>\\S+))"
      - '\+ CategoryInfo +: ObjectNotFound: \((?<subject>.+):String\) \[[\w-]*\], ItemNotFound'
      - '^npm (?:ERR!|error) code ENOENT\n(?:.*\n)?npm (?:ERR!|error) path (?<subject>.+)'
    subject: '${subject}${bare}'
    subjectIsPath: true
    behindZero: signed
    advice: {en: List the folder or search for the file instead of guessing its path; `pwd` shows where a relative path starts., zh: 请列出目录或搜索文件，不要猜测路径；可用 `pwd` 查看相对路径的起点。}
    examples:
      match: ['cat: settings.yml: No such file or directory', "head: cannot open 'a b.txt' for reading: No such file or directory",
        "FileNotFoundError: [Errno 2] No such file or directory: 'a.yml'", "ls: 无法访问 'src': 没有那个文件或目录",
        "Error: ENOENT: no such file or directory, open 'a.json'", 'open a.txt: no such file or directory', "sh: 1: cd: can't cd to src",
        "Get-Content: Cannot find path 'C:\\a.txt' because it does not exist."]

  # Making or removing an entry is denied by its folder.
  - &denied
    category: permission-denied
    regex: '(?:cannot (?:create|touch|remove)[a-z ]*|cannot move .* to|failed to create[a-z ]*|(?:line|行) \d+:|^tee:|无法(?:创建| touch|删除)\S*|移动至) (?:''|‘|")?(?<subject>[^\s'']+)/[^/\s]+: (?:Permission denied|权限不够)'
    also:
      - 'EACCES: permission denied, (?:mkdir|unlink|rename|symlink) ''(?<subject>[^''\n]+)/[^/''\n]+'''
      - '(?i)(?:permission denied|operation not permitted)(?:: |, \w+ | @ \w+ - )''?(?<subject>[^\s'']+)'
      - '(?:^|[ (\x80-\xff])(?:''|‘|")(?<subject>[^''"\n]+?)(?:''|’|")[^:''"\n]*(?:: |：)(?:Permission denied|Operation not permitted|权限不够|不允许的操作)'
      - '(?:^|: |：| )(?<subject>[^\s:]+)(?:: |：| - open \(13: | \()(?:[Pp]ermission denied|Operation not permitted|权限不够|不允许的操作)'
      - "Access to the path '(?<subject>[^'\\n]+)' is denied"
      - '\+ CategoryInfo +: PermissionDenied: \((?<subject>.+):\w+\) '
    subjectIsPath: true
    behindZero: signed
    advice: {en: 'This account may not do that; use a path inside the workspace, or ask the user.', zh: 当前账户没有权限，请改用工作区内的路径，或询问用户。}
    examples:
      match: ["touch: cannot touch 'vendor/a': Permission denied", 'cat: secret.txt: Permission denied', 'mkdir: 无法创建目录 "vendor/c": 权限不够', "PermissionError: [Errno 13] Permission denied: '/etc/a'",
        "npm error Error: EACCES: permission denied, mkdir '/usr/lib/node_modules/a'"]
  - <<: *denied
    id: permission-denied.no-path
    regex: 'Permission denied|\bEACCES\b|\bEPERM\b|Operation not permitted|are you root\?|must be (?:run as )?root|a password is required|Access is denied|权限不够'
    also: []
    behindZero: never
    examples: {match: ['npm ERR! code EACCES', 'Error: Permission denied (os error 13)']}

  - category: read-only-file-system
    regex: '(?i)read-only file system|\bEROFS\b|只读文件系统'
    subject: ''
    behindZero: signed
    advice: {en: 'Nothing can be written there; use a writable folder, or ask for write access.', zh: 该位置不可写，请改用可写目录或申请写入权限。}
    examples: {match: ["touch: cannot touch 'stamp': Read-only file system"]}

  - category: disk-full
    regex: '(?i)no space left on device|\bENOSPC\b|disk quota exceeded|设备上没有空间'
    subject: ''
    behindZero: signed
    advice: {en: 'Free some space among your own files, or tell the user.', zh: 请清理自己生成的文件以释放空间，或告知用户。}
    examples: {match: ['cp: error writing a: No space left on device']}

  - category: out-of-memory
    regex: 'heap out of memory|^MemoryError\b|OutOfMemoryError|Cannot allocate memory|CUDA out of memory|Allowed memory size of \d+ bytes exhausted|无法分配内存'
    subject: '${program}'
    advice: {en: 'Work on less at a time, or with fewer parallel jobs.', zh: 请减少单次处理的数据量或并行任务数。}
    examples: {match: ['FATAL ERROR: Reached heap limit Allocation failed - JavaScript heap out of memory']}

  - category: killed
    regex: '(?:^|: +\d+ )(?:Killed|已杀死)(?:$|  )'
    subject: '${program}'
    advice: {en: 'Something outside stopped it, most often for lack of memory; give it less to do.', zh: 进程被外部终止，常见原因是内存不足，请减少其工作量。}
    examples: {match: ['bash: line 1: 4242 Killed                  ./train']}

  - category: wrong-file-type
    regex: '(?:Is a directory|Not a directory|File exists|Directory not empty): ''(?<subject>[^''\n]+)'''
    also:
      - '(?<subject>\S+) 失败: (?:是一个目录|不是目录|目录非空)'
      - '(?:^|: |：| )(?<subject>[^\s:]+)(?:: |：)(?:Is a directory|Not a directory|File exists|Directory not empty|是一个目录|不是目录|文件已存在|目录非空)$'
      - '-r not specified; omitting directory (?<subject>.+)'
    subjectIsPath: true
    advice: {en: Look at what is at that path before you use it again., zh: 请先查看该路径上实际是什么，再继续操作。}
    examples: {match: ['cat: src: Is a directory', 'mkdir: cannot create directory ‘out’: File exists']}

  - category: bad-archive
    regex: 'not in gzip format|does not look like a tar archive|Unexpected EOF in archive|End-of-central-directory signature not found|gzip: .*unexpected end of file'
    subject: '${operand}'
    subjectIsPath: true
    advice: {en: 'Look at what the file really is; a download may have been cut short, or be an error page.', zh: 请查看该文件的实际内容；下载可能不完整，或得到的是错误页面。}
    examples: {match: ['gzip: stdin: not in gzip format']}

  - category: locked
    regex: 'Could not get lock (?<subject>\S*\w)'
    also: ['(?<subject>database) is locked']
    advice: {en: Another process holds the lock; wait for it or find out which it is., zh: 另一个进程持有该锁，请等待或查明是哪个进程。}
    examples: {match: ['E: Could not get lock /var/lib/dpkg/lock-frontend. It is held by process 7', 'sqlite3.OperationalError: database is locked']}

  - category: bad-option
    regex: '(?i)(?:unrecognized|unknown|invalid|illegal|bad|no such|unexpected) (?:command[- ]line )?(?:option|switch|flag|shorthand flag|arguments?|predicate)(?: --|:)? (?:''|`|"|‘)?(?<flag>-[\w-]+|\w[\w-]*(?:$|[''"]))'
    also:
      - 'flag provided but not defined: (?<flag>\S+)'
      - "Found argument '(?<flag>-[\\w-]+)' which wasn't expected"
      - '(?:: |option )(?<flag>-[\w-]+)(?:: invalid option|: is unknown)'
      - '(?:无法识别的选项|未识别的选项|无效的选项|不适用的选项|未知选项) ?(?:-- )?(?:''|`|"|“|‘)?(?<flag>[\w-]+)'
      - "A parameter cannot be found that matches parameter name '(?<flag>\\w+)'"
    subject: '${program}:${flag}'
    behindZero: signed
    advice: {en: This version does not take that option; read its help., zh: 当前版本不支持该选项，请查看其帮助。}
    examples:
      match: ["ls: unrecognized option '--sorted'", "error: unknown option `oneline'", 'cat: illegal option -- A', 'ls：未识别的选项 ‘--sorted’', 'pytest: error: unrecognized arguments: --cov',
        "error: unexpected argument '--all' found"]
      noMatch: ["TypeError: f() got an unexpected keyword argument 'x'", 'OSError: [Errno 22] Invalid argument']

  # The program could not read its pattern or script, so it searched nothing.
  - &pattern
    category: bad-pattern
    regex: '^(?:\S*/)?[ef]?grep: (?:Unmatched |Invalid (?:regular|preceding|back|range|content|character|collation)|Trailing backslash|character class syntax|(?:missing|unmatched) (?:closing parenthesis|terminating)|(?:parentheses|brackets \S+|braces) not balanced|repetition-operator operand invalid|quantifier does not follow).*'
    also:
      - '^sed: -e expression #\d+, char \d+: .*'
      - '^[gm]?awk: (?:cmd\. )?line[: ]\d+: +(?:\^ )?(?:syntax error|missing |unexpected |unterminated |runaway ).*'
      - '^jq: error: (?:syntax error, |\S+ is not defined at ).*'
    subject: '${program}'
    behindZero: signed
    advice: {en: 'It could not read the pattern, so nothing was searched; escape its signs, or search for plain text.', zh: 该程序无法解析模式，因此没有进行任何搜索；请转义特殊字符，或改为按纯文本搜索。}
    examples:
      match: ['grep: Unmatched ( or \(', 'sed: -e expression #1, char 5: unterminated `s'' command', 'jq: error: x/0 is not defined at <top-level>']
      noMatch: ['grep: warning: stray \ before -']
  # Up to version 13, ripgrep does not sign its messages.
  - <<: *pattern
    id: bad-pattern.rg
    regex: '^(?:rg: )?(?:regex parse error:|the literal .* is not allowed in a regex|unrecognized file type: |error parsing glob |PCRE2: error compiling).*'
    also: []
    by: [rg]
    examples: {match: ['rg: regex parse error:', 'unrecognized file type: tsx']}

  # Zsh keeps `status` for itself.
  - id: bad-usage.read-only-variable
    category: bad-usage
    regex: '^(?:zsh|\(eval\)):\d+: (?<subject>read-only variable: \w+)'
    advice: {en: Give the variable another name., zh: 请给该变量换一个名字。}
    examples: {match: ['(eval):1: read-only variable: status']}

  - category: bad-quoting
    regex: '^(?:\S*sh|environment): (?:-c|eval): .*(?:unexpected EOF|syntax error|语法错误|未预期的).*'
    also: ['^\S*sh: (?:line \d+: .*: bad substitution|\d+: Syntax error.*)', '^(?:zsh|\(eval\)):\d+: \S.*']
    advice: {en: 'The shell cannot read this line; check its quotes, or put the text in a file.', zh: shell 无法解析这条命令，请检查引号，或把内容写入文件。}
    examples: {match: ["bash: -c: line 1: unexpected EOF while looking for matching `''", 'zsh:1: no matches found: *.py']}
