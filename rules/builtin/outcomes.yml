# yaml-language-server: $schema=../../schema/policy.schema.json
# Failures that an event states outright.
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
