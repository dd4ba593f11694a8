# yaml-language-server: $schema=../../schema/policy.schema.json
# The tools and error codes of DeepSeek Harness.
quotingTools: [read, str_replace_editor, web_fetch, web_search, run_code, subagent, subagent_fork]
editingTools: [write, edit, str_replace_editor]

# Its sandbox writes this on every call where the kernel is older.
hostNotices: ['landlock-run: partial enforcement (older Landlock ABI)']

toolErrors:
  # Cancellations.
  - codes: [ABORTED, ABORTED_BEFORE_DISPATCH, FS_ABORTED, SEARCH_ABORTED]
  - codes: [TOOL_TIMEOUT]
    cause:
      id: dsh.timeout
      category: timeout
      kind: finding
      advice: {en: 'Narrow its work, or check whether it waits for input.', zh: 请缩小处理范围，或检查它是否在等待输入。}
  - codes: [FS_SANDBOX_DENIED]
    cause:
      id: dsh.sandbox-denied
      category: sandbox-denied
      kind: blocker
      advice: {en: 'The sandbox denies this; work inside the workspace, or ask for wider access.', zh: 这是沙箱的限制；请在工作区内操作，或申请更大的访问范围。}
  - codes: [SANDBOX_UNAVAILABLE]
    cause:
      id: dsh.sandbox-unavailable
      category: sandbox-unavailable
      kind: blocker
      advice: {en: No command can run until the user sets up a sandbox or changes the permission mode; tell them., zh: 在用户配置沙箱或更改权限模式之前无法运行任何命令，请告知用户。}
  - codes: [FS_NOT_FOUND, FS_NOT_DIRECTORY]
    cause:
      id: dsh.file-not-found
      category: file-not-found
      kind: blocker
      advice: {en: List the folder or search for the file instead of guessing its path., zh: 请列出目录或搜索文件，不要猜测路径。}
  - codes: [FS_NOT_REGULAR_FILE, FS_NOT_TEXT, FS_TOO_LARGE]
    cause:
      id: dsh.not-readable-as-text
      category: not-readable-as-text
      kind: blocker
      advice: {en: This tool cannot open that path; list it or inspect a part of it with a shell command., zh: 此工具无法打开该路径，请用 shell 命令列出或查看其中一部分。}
  - codes: [FS_PERMISSION_DENIED, FS_IO_ERROR]
    cause:
      id: dsh.file-inaccessible
      category: file-inaccessible
      kind: blocker
      advice: {en: 'Check the owner, the mode and the free space, or use another path.', zh: 请检查属主、权限和剩余空间，或改用其他路径。}
  - codes: [FS_NOT_OBSERVED, FS_STALE_VERSION]
    cause:
      id: dsh.read-first
      category: read-first
      kind: finding
      advice: {en: Read the file again directly before you change it., zh: 请在修改之前重新读取该文件。}
  - codes: [FS_EDIT_NOT_FOUND, FS_AMBIGUOUS_EDIT]
    cause:
      id: dsh.edit-mismatch
      category: edit-mismatch
      kind: finding
      advice: {en: 'Read the file and copy a unique passage exactly, with its whitespace.', zh: 请重新读取文件，并原样复制一段唯一的文本（包括空白）。}
  - codes: [SEARCH_INVALID_PATTERN, SEARCH_FAILED, SEARCH_RAW_OUTPUT_OVERFLOW]
    cause:
      id: dsh.search-failed
      category: search-failed
      kind: blocker
      advice: {en: 'Escape the signs in the pattern, check the path, or narrow the search.', zh: 请转义模式中的特殊字符、检查路径，或缩小搜索范围。}
  - codes: [INVALID_ARGS]
    cause:
      id: dsh.invalid-arguments
      category: invalid-arguments
      kind: blocker
      advice: {en: Compare the call with the tool's schema and give every required argument., zh: 请对照工具的参数定义，补全所有必填参数。}
  - codes: [UNKNOWN_TOOL]
    cause:
      id: dsh.unknown-tool
      category: unknown-tool
      kind: blocker
      advice: {en: Use only the tools that this session lists., zh: 请只使用本会话列出的工具。}
  - codes: [CODE_RUN_FAILED]
    cause:
      id: dsh.code-failed
      category: code-failed
      kind: finding
      advice: {en: Test the failing step in a smaller program., zh: 请用更小的程序单独测试出错的步骤。}
