# yaml-language-server: $schema=../../schema/policy.schema.json
# Failures that an event states outright, and the host's error codes.
outcomes:
  toolError:
    category: tool-error
    kind: blocker
    advice: {en: "Read the tool's message and change the call; if it was refused, ask the user.", zh: 请根据工具的报错修改调用；如果调用被拒绝，请询问用户。}
  sandbox: &sandbox
    category: sandbox-denied
    kind: blocker
    advice:
      en: Either the sandbox or ordinary file permissions deny this; work inside the workspace, check the permissions, or ask for wider access.
      zh: 这可能是沙箱的限制，也可能是普通的文件权限问题；请在工作区内操作、检查权限，或申请更大的访问范围。
  timeout: &timeout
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

toolErrors:
  # Cancellations.
  - codes: [ABORTED, ABORTED_BEFORE_DISPATCH, FS_ABORTED, SEARCH_ABORTED]
  - {codes: [TOOL_TIMEOUT], cause: *timeout}
  - {codes: [FS_SANDBOX_DENIED], cause: *sandbox}
  - codes: [SANDBOX_UNAVAILABLE]
    cause:
      category: sandbox-unavailable
      kind: blocker
      advice: {en: No command can run until the user sets up a sandbox or changes the permission mode; tell them., zh: 在用户配置沙箱或更改权限模式之前无法运行任何命令，请告知用户。}
  - codes: [FS_NOT_FOUND, FS_NOT_DIRECTORY]
    cause:
      category: file-not-found
      kind: blocker
      advice: {en: List the folder or search for the file instead of guessing its path., zh: 请列出目录或搜索文件，不要猜测路径。}
  - codes: [FS_NOT_REGULAR_FILE, FS_NOT_TEXT, FS_TOO_LARGE]
    cause:
      category: not-readable-as-text
      kind: blocker
      advice: {en: This tool cannot open that path; list it or inspect a part of it with a shell command., zh: 此工具无法打开该路径，请用 shell 命令列出或查看其中一部分。}
  - codes: [FS_PERMISSION_DENIED, FS_IO_ERROR]
    cause:
      category: file-inaccessible
      kind: blocker
      advice: {en: 'Check the owner, the mode and the free space, or use another path.', zh: 请检查属主、权限和剩余空间，或改用其他路径。}
  - codes: [FS_NOT_OBSERVED, FS_STALE_VERSION]
    cause:
      category: read-first
      kind: finding
      advice: {en: Read the file again directly before you change it., zh: 请在修改之前重新读取该文件。}
  - codes: [FS_EDIT_NOT_FOUND, FS_AMBIGUOUS_EDIT]
    cause:
      category: edit-mismatch
      kind: finding
      advice: {en: 'Read the file and copy a unique passage exactly, with its whitespace.', zh: 请重新读取文件，并原样复制一段唯一的文本（包括空白）。}
  - codes: [SEARCH_INVALID_PATTERN, SEARCH_FAILED, SEARCH_RAW_OUTPUT_OVERFLOW]
    cause:
      category: search-failed
      kind: blocker
      advice: {en: 'Escape the signs in the pattern, check the path, or narrow the search.', zh: 请转义模式中的特殊字符、检查路径，或缩小搜索范围。}
  - codes: [INVALID_ARGS]
    cause:
      category: invalid-arguments
      kind: blocker
      advice: {en: Compare the call with the tool's schema and give every required argument., zh: 请对照工具的参数定义，补全所有必填参数。}
  - codes: [UNKNOWN_TOOL]
    cause:
      category: unknown-tool
      kind: blocker
      advice: {en: Use only the tools that this session lists., zh: 请只使用本会话列出的工具。}
  - codes: [CODE_RUN_FAILED]
    cause:
      category: code-failed
      kind: finding
      advice: {en: Test the failing step in a smaller program., zh: 请用更小的程序单独测试出错的步骤。}
