# yaml-language-server: $schema=../../schema/policy.schema.json
# What memory does with each category of failure, and how it puts that failure to the model.
# Of several titles the first is used whose `${subject}` or `${name}` is plain enough to be quoted.
lore:
  # Something is missing.
  - category: command-not-found
    lacks: program
    briefed: always
    waysRound: [program, command, setup, folder]
    titles: [{en: '${subject} is not on PATH', zh: 'PATH 中没有 ${subject}'}, {en: '${program} needs a program that is not on PATH', zh: '${program} 需要的程序不在 PATH 中'}]
    titleOnMachine: {en: '${subject} is not on this machine''s PATH', zh: '本机的 PATH 中没有 ${subject}'}
  - category: missing-module
    lacks: module
    briefed: always
    waysRound: [program, command, setup, folder]
    titles: [{en: 'the module ${subject} is missing', zh: '缺少模块 ${subject}'}, {en: '${program} lacks a module', zh: '${program} 缺少模块'}]
  - category: missing-library
    lacks: module
    briefed: always
    waysRound: [setup]
    titles: [{en: 'the library ${subject} is missing', zh: '缺少库 ${subject}'}, {en: '${program} lacks a library', zh: '${program} 缺少库'}]
  - category: missing-variable
    lacks: variable
    briefed: always
    waysRound: [setup]
    titles: [{en: '${program} needs the variable ${subject}, which is not set', zh: '${program} 需要变量 ${subject}，但它未设置'}]
  - category: no-project-here
    lacks: manifest
    countedPer: folder
    briefed: always
    waysRound: [folder]
    titles: [{en: '${tool} finds no ${subject} in the folder where it was run', zh: '${tool} 在运行目录中找不到 ${subject}'}]
  # A missing path is most often a guess, which the next session will not repeat.
  - category: file-not-found
    lacks: path
    briefed: withRemedy
    waysRound: [folder]
    titles:
      - {en: '${tool} finds no ${subject}', zh: '${tool} 找不到 ${subject}'}
      - {en: '${tool} finds no ${name}', zh: '${tool} 找不到 ${name}'}
      - {en: '${tool} does not find a file', zh: '${tool} 找不到文件'}
  - {category: missing-script, countedPer: folder, briefed: always, waysRound: [folder], titles: [{en: 'the script or target of ${program} does not exist', zh: '${program} 的脚本或目标不存在'}]}
  - category: unknown-subcommand
    briefed: always
    titles: [{en: '${tool} has no subcommand ${subject}', zh: '${tool} 没有子命令 ${subject}'}, {en: '${tool} has no such subcommand', zh: '${tool} 没有这个子命令'}]
  - {category: package-not-found, titles: [{en: '${tool} finds no package ${subject}', zh: '${tool} 找不到软件包 ${subject}'}, {en: '${tool} does not find a package', zh: '${tool} 找不到软件包'}]}
  - {category: container-not-found, titles: [{en: '${tool} finds no ${subject}', zh: '${tool} 找不到 ${subject}'}, {en: '${tool} finds no such container', zh: '${tool} 找不到该容器'}]}
  - {category: unknown-tool, titles: [{en: 'there is no tool ${tool}', zh: '没有名为 ${tool} 的工具'}]}

  # The machine or the project is set up otherwise.
  - {category: managed-environment, briefed: always, waysRound: [program, command, setup], titles: [{en: '`pip` may not install into the system''s Python', zh: '`pip` 不能安装到系统的 Python 中'}]}
  - {category: wrong-version, briefed: always, waysRound: [command, setup], titles: [{en: '${program} needs another version of the toolchain', zh: '${program} 需要其他版本的工具链'}]}
  - {category: python-is-store-stub, briefed: always, waysRound: [program], titles: [{en: '`python` is only the Store''s stub', zh: '`python` 只是应用商店的占位程序'}]}
  - {category: bash-syntax-in-powershell, briefed: always, titles: [{en: PowerShell cannot read bash's syntax, zh: PowerShell 无法解析 bash 语法}]}
  - {category: bsd-sed-in-place, briefed: always, titles: [{en: '`sed -i` fails', zh: '`sed -i` 执行失败'}]}
  - {category: killed-own-shell, briefed: always, titles: [{en: '`pkill -f` kills its own shell', zh: '`pkill -f` 终止了自己所在的 shell'}]}
  - {category: container-engine-down, briefed: always, titles: [{en: no container engine is running, zh: 没有正在运行的容器引擎}]}
  - {category: needs-terminal, briefed: always, titles: [{en: '${program} needs a terminal', zh: '${program} 需要终端'}]}
  - category: not-executable
    briefed: always
    waysRound: [command]
    titles: [{en: '${subject} cannot be executed', zh: '${subject} 无法执行'}, {en: '${program} cannot be executed', zh: '${program} 无法执行'}]
  - {category: bad-interpreter, briefed: always, waysRound: [command], titles: [{en: 'the interpreter of ${program} cannot be run', zh: '${program} 的解释器无法运行'}]}
  - category: bad-option
    briefed: always
    titles: [{en: '${program} does not take the option ${name}', zh: '${program} 不支持选项 ${name}'}, {en: '${program} refuses an option', zh: '${program} 拒绝了某个选项'}]
  - {category: bad-config, briefed: withRemedy, waysRound: [command, folder], titles: [{en: '${program} cannot use its configuration', zh: '${program} 无法使用其配置'}]}
  - {category: dependency-conflict, titles: [{en: '${program} finds versions that conflict', zh: '${program} 发现版本冲突'}]}
  - {category: install-failed, titles: [{en: '${program} cannot install', zh: '${program} 安装失败'}]}
  - {category: cannot-start, titles: [{en: the shell's process cannot start, zh: shell 进程无法启动}]}
  - {category: sandbox-unavailable, titles: [{en: there is no sandbox to run commands in, zh: 没有可用于运行命令的沙箱}]}

  # Something denies it. No way round these is ever offered.
  - {category: sandbox-denied, retry: sameCategory, titles: [{en: the sandbox denies access, zh: 沙箱拒绝了访问}]}
  - {category: permission-denied, titles: [{en: '${tool} is denied access to ${subject}', zh: '${tool} 无权访问 ${subject}'}, {en: '${program} is denied access', zh: '${program} 被拒绝访问'}]}
  - {category: file-inaccessible, titles: [{en: '${tool} cannot access ${name}', zh: '${tool} 无法访问 ${name}'}, {en: '${tool} cannot access a file', zh: '${tool} 无法访问文件'}]}
  - {category: read-only-file-system, titles: [{en: the file system is read-only, zh: 文件系统是只读的}]}
  - {category: not-authorised, briefed: always, titles: [{en: '${program} is not authorised', zh: '${program} 未获授权'}]}
  - {category: bad-certificate, briefed: always, titles: [{en: '${program} does not trust a certificate', zh: '${program} 不信任某个证书'}]}
  - {category: rate-limited, titles: [{en: '${program} is rate-limited', zh: '${program} 被限流'}]}
  - {category: hook-refused, titles: [{en: 'a hook refuses ${program}', zh: '钩子拒绝了 ${program}'}]}
  - {category: locked, titles: [{en: '${program} meets a lock', zh: '${program} 遇到了锁'}]}

  # The network and other resources.
  - {category: connection-refused, titles: [{en: 'nothing listens at ${subject}', zh: '${subject} 没有服务在监听'}, {en: '${program} is refused a connection', zh: '${program} 的连接被拒绝'}]}
  - {category: host-not-found, briefed: always, titles: [{en: 'the host ${subject} cannot be resolved', zh: '无法解析主机 ${subject}'}, {en: '${program} cannot resolve a host', zh: '${program} 无法解析主机'}]}
  - {category: network-unreachable, briefed: always, titles: [{en: the network cannot be reached, zh: 无法访问网络}]}
  - {category: port-in-use, titles: [{en: 'port ${subject} is in use', zh: '端口 ${subject} 已被占用'}, {en: 'the port of ${program} is in use', zh: '${program} 的端口已被占用'}]}
  - {category: disk-full, titles: [{en: the disk is full, zh: 磁盘已满}]}
  - {category: out-of-memory, titles: [{en: '${program} runs out of memory', zh: '${program} 内存不足'}]}
  - {category: killed, titles: [{en: '${program} is killed', zh: '${program} 被终止'}]}
  - {category: signal, titles: [{en: '${program} is stopped by a signal', zh: '${program} 被信号终止'}]}
  - {category: timeout, retry: sameCall, titles: [{en: '${program} times out', zh: '${program} 超时'}]}
  - {category: time-limit, retry: never, titles: [{en: '${program} runs until its time limit', zh: '${program} 运行到了时限'}]}

  # Git.
  - {category: not-a-repository, countedPer: folder, briefed: always, waysRound: [folder], titles: [{en: '`git` finds no repository in the folder where it was run', zh: '`git` 在运行目录中找不到仓库'}]}
  - {category: git-no-identity, briefed: always, titles: [{en: '`git` has no name and address to commit with', zh: '`git` 没有提交所需的姓名和邮箱'}]}
  - {category: git-no-remote, briefed: always, titles: [{en: '`git` has no remote ${subject}', zh: '`git` 没有远程仓库 ${subject}'}, {en: '`git` has no such remote', zh: '`git` 没有这个远程仓库'}]}
  - {category: git-unsafe-owner, briefed: always, titles: [{en: '`git` distrusts the repository''s owner', zh: '`git` 不信任该仓库的属主'}]}
  - {category: git-no-upstream, titles: [{en: the branch has no upstream, zh: 该分支没有上游}]}
  - {category: git-locked, titles: [{en: '`git` finds the repository locked', zh: '`git` 发现仓库被锁定'}]}
  - {category: git-unknown-revision, titles: [{en: '`git` knows no ${subject}', zh: '`git` 中没有 ${subject}'}, {en: '`git` knows no such revision', zh: '`git` 中没有这个版本'}]}
  - {category: git-name-exists, titles: [{en: '`git` already has ${subject}', zh: '`git` 中已有 ${subject}'}, {en: '`git` already has that name', zh: '`git` 中已有该名称'}]}
  - {category: git-push-rejected, titles: [{en: the push is rejected, zh: 推送被拒绝}]}
  - {category: git-unfinished-work, titles: [{en: 'pending changes stop ${program}', zh: '未完成的改动阻止了 ${program}'}]}
  - {category: merge-conflict, titles: [{en: '${subject} has a merge conflict', zh: '${subject} 存在合并冲突'}, {en: there is a merge conflict, zh: 存在合并冲突}]}
  - {category: nothing-to-commit, titles: [{en: there is nothing to commit, zh: 没有可提交的内容}]}

  # The call is wrong.
  - {category: bad-usage, titles: [{en: '${program} refuses its arguments', zh: '${program} 拒绝了这些参数'}]}
  - {category: invalid-arguments, titles: [{en: '${tool} refuses its arguments', zh: '${tool} 拒绝了这些参数'}]}
  - {category: bad-pattern, titles: [{en: '${tool} cannot read its pattern', zh: '${tool} 无法解析模式'}]}
  - {category: bad-quoting, titles: [{en: the shell cannot read the line, zh: shell 无法解析这条命令}]}
  - {category: wrong-file-type, titles: [{en: '${subject} is not what ${tool} expects there', zh: '${subject} 的类型与 ${tool} 预期的不符'}, {en: '${tool} meets the wrong kind of file', zh: '${tool} 遇到了错误的文件类型'}]}
  - {category: not-readable-as-text, titles: [{en: '${tool} cannot open ${name}', zh: '${tool} 无法打开 ${name}'}, {en: '${tool} cannot open a path', zh: '${tool} 无法打开该路径'}]}
  - {category: bad-archive, titles: [{en: '${tool} cannot read an archive', zh: '${tool} 无法读取压缩包'}]}
  - {category: search-failed, titles: [{en: 'the search by ${tool} fails', zh: '${tool} 搜索失败'}]}
  - {category: read-first, titles: [{en: '${name} must be read first', zh: '必须先读取 ${name}'}, {en: the file must be read first, zh: 必须先读取该文件}]}
  - {category: edit-mismatch, titles: [{en: 'the edit does not match ${name}', zh: '编辑内容与 ${name} 不匹配'}, {en: the edit does not match the file, zh: 编辑内容与文件不匹配}]}
  - {category: patch-failed, retry: sameCall, titles: [{en: the patch does not apply, zh: 补丁无法应用}]}

  # The project's work.
  - {category: test-failed, titles: [{en: 'the test ${name} fails', zh: '测试 ${name} 失败'}, {en: 'a test fails in ${program}', zh: '${program} 中有测试失败'}]}
  - {category: compile-error, titles: [{en: '${name} does not compile', zh: '${name} 编译失败'}, {en: '${program} reports a compile error', zh: '${program} 报告编译错误'}]}
  - {category: syntax-error, titles: [{en: '${name} has a syntax error', zh: '${name} 有语法错误'}, {en: '${program} reports a syntax error', zh: '${program} 报告语法错误'}]}
  - {category: link-error, titles: [{en: 'the symbol ${subject} cannot be linked', zh: '无法链接符号 ${subject}'}, {en: '${program} cannot link', zh: '${program} 链接失败'}]}
  - {category: lint, titles: [{en: '${program} reports a finding', zh: '${program} 报告了问题'}]}
  - {category: diagnostic, titles: [{en: '${program} reports an error in a file', zh: '${program} 报告了文件中的错误'}]}
  - {category: crashed, titles: [{en: '${program} crashes', zh: '${program} 崩溃'}]}
  - {category: code-failed, titles: [{en: 'the code given to ${tool} fails', zh: '交给 ${tool} 的代码运行失败'}]}
  - {category: no-tests-ran, retry: sameCall, titles: [{en: '${program} runs no test', zh: '${program} 没有运行任何测试'}]}
  - {category: nothing-to-check, retry: sameCall, titles: [{en: '${program} checks no file', zh: '${program} 没有检查任何文件'}]}
  - {category: build-failed, titles: [{en: 'the build by ${program} fails', zh: '${program} 构建失败'}]}
  - {category: script-failed, titles: [{en: 'the script of ${program} fails', zh: '${program} 的脚本失败'}]}
  - {category: check-failed, titles: [{en: 'a check by ${program} fails', zh: '${program} 的检查未通过'}]}

  # Nothing more is known.
  - {category: error, titles: [{en: '${program} reports an error', zh: '${program} 报错'}]}
  - {category: tool-error, titles: [{en: 'the tool ${tool} returns an error', zh: '工具 ${tool} 返回错误'}]}
  - {category: exit, countedPer: job, titles: [{en: '${program} exits with status ${status}', zh: '${program} 以退出码 ${status} 结束'}]}
