# yaml-language-server: $schema=../../schema/policy.schema.json
# The tools and errors of Claude Code, Codex, Gemini CLI, OpenCode and Qwen Code. Not all give codes, and no log keeps them.
quotingTools: [read_file, read_many_files, webfetch, websearch, google_web_search, task, agent]
editingTools: [multiedit, notebookedit, notebook_edit, write_file, replace, apply_patch]

toolErrors:
  # The user, or a rule of theirs, has stopped the call.
  - messages: [Tool execution denied by policy, "The user doesn't want to proceed", '[Request interrupted by user', Claude requested permissions, 'Permission to use ',
      The user rejected permission, The user has specified a rule, Tool execution aborted, '[Operation Cancelled]',
      MCP tool call cancelled]
  - messages: [File does not exist, 'File not found: ']
    cause:
      id: agent.file-not-found
      category: file-not-found
      kind: blocker
      advice: {en: List the folder or search for the file instead of guessing its path., zh: 请列出目录或搜索文件，不要猜测路径。}
  - messages: [File content (, 'EISDIR: ', Cannot read binary file, 'Path is a directory']
    cause:
      id: agent.not-readable-as-text
      category: not-readable-as-text
      kind: blocker
      advice: {en: This tool cannot open that path; list it or inspect a part of it with a shell command., zh: 此工具无法打开该路径，请用 shell 命令列出或查看其中一部分。}
  - messages: ['EACCES: ', Path not in workspace]
    cause:
      id: agent.file-inaccessible
      category: file-inaccessible
      kind: blocker
      advice: {en: 'Check the owner and the mode, or use a path inside the workspace.', zh: 请检查属主和权限，或改用工作区内的路径。}
  - messages: [File has not been read yet, File has been modified since]
    cause:
      id: agent.read-first
      category: read-first
      kind: finding
      advice: {en: Read the file again directly before you change it., zh: 请在修改之前重新读取该文件。}
  - messages: [Could not find an exact match for, String to replace not found, Could not find oldString, Found multiple matches for oldString,
      'Failed to edit, 0 occurrences found']
    cause:
      id: agent.edit-mismatch
      category: edit-mismatch
      kind: finding
      advice: {en: 'Read the file and copy a unique passage exactly, with its whitespace.', zh: 请重新读取文件，并原样复制一段唯一的文本（包括空白）。}
  - messages: [InputValidationError, 'params must ']
    cause:
      id: agent.invalid-arguments
      category: invalid-arguments
      kind: blocker
      advice: {en: Compare the call with the tool's schema and give every required argument., zh: 请对照工具的参数定义，补全所有必填参数。}
  - messages: [No such tool available]
    cause:
      id: agent.unknown-tool
      category: unknown-tool
      kind: blocker
      advice: {en: Use only the tools that this session lists., zh: 请只使用本会话列出的工具。}
