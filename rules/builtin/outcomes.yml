# yaml-language-server: $schema=../../schema/policy.schema.json
# Failures that need no pattern.
outcomes:
  toolError:
    category: tool-error
    kind: blocker
    advice: {en: "Read the tool's message and change the call; if it was refused, ask the user.", zh: 请根据工具的报错修改调用；如果调用被拒绝，请询问用户。}
  sandbox:
    category: sandbox-denied
    kind: blocker
    advice:
      en: Either the sandbox or ordinary file permissions deny this; work inside the workspace, check the permissions, or ask for wider access.
      zh: 这可能是沙箱的限制，也可能是普通的文件权限问题；请在工作区内操作、检查权限，或申请更大的访问范围。
  timeout:
    category: timeout
    kind: finding
    advice: {en: 'Run it in the background, narrow its work, or check whether it waits for input.', zh: 请改为后台运行、缩小处理范围，或检查它是否在等待输入。}
  signal:
    category: signal
    kind: blocker
    advice: {en: 'Find out what stops it, such as a memory limit or a crash, before you run it again.', zh: 请先查明进程被终止的原因（如内存不足或崩溃），再重新运行。}
  status:
    category: exit
    kind: blocker
    advice: {en: Read its output or documentation to learn what this status means before you run it again., zh: 请先通过输出或文档弄清这个退出码的含义，再重新运行。}
  idle:
    id: no-tests-ran.idle
    category: no-tests-ran
    kind: finding
    advice: {en: List the tests and correct the path or the filter., zh: 请先列出测试，再修正路径或过滤条件。}
  printedStatus:
    id: exit.printed
    category: exit
    kind: finding
    advice: {en: Read what it printed to find out why it gives this status., zh: 请阅读它的输出，查明它为何返回这个退出码。}
  errorRecord:
    id: error.powershell
    category: error
    kind: blocker
    advice: {en: Read the message and change what it names before you run this again., zh: 请阅读错误信息并处理其中指出的问题，再重新运行。}
  selfKill:
    category: killed-own-shell
    kind: blocker
    advice:
      en: "The pattern also matches the shell that runs this line, so the rest never ran; kill by pid, or write the pattern as `[s]erver` in a call of its own."
      zh: 该模式也匹配运行这条命令的 shell，因此后面的命令没有执行；请按 pid 终止，或单独调用并把模式写成 `[s]erver` 的形式。

statuses:
  - codes: [124]
    givenBy: [timeout, gtimeout]
    cause:
      category: time-limit
      kind: finding
      advice: {en: 'Give it more time, run it in the background, or check whether it waits for input.', zh: 请延长时限、改为后台运行，或检查它是否在等待输入。}
  # Windows' 0xC0000142, unsigned and signed.
  - codes: [3221225794, -1073741502]
    cause:
      category: cannot-start
      kind: blocker
      advice:
        en: Windows could not start the process (0xC0000142), which no change of the command mends; tell the user to check the sandbox setting and any security software, and to restart the agent.
        zh: Windows 无法启动该进程（0xC0000142），修改命令无济于事；请告知用户检查沙箱设置和安全软件，并重启智能体。

# A tool server may return its error as text. A tool that reads, searches or fetches returns other people's text.
errorResults:
  tools: '(?i)\Amcp[_:.-]'
  unlessTools: '(?:\A|[_:.-])(?i:read|cat|view|show|open|fetch|scrape|crawl|extract|download|search|grep|tail|head|echo|recall|retrieve|logs?|console|snapshot|contents?|text|transcript|clipboard|output|history|(?:get|list|load)[_-]?(?:\w+[_-])?(?:file|page|doc|note|message|comment|issue|error|event|mail|memory|value|log|content|text)\w*)(?:\z|[_:.A-Z-])'
  regex: '\A\s*(?:### (?:Result|Error)\n)?(?:(?:Error|ERROR|错误)(?:: |：)|Error (?:executing|calling) tool\b|MCP error -?\d+)'
