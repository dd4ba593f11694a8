# yaml-language-server: $schema=../../schema/policy.schema.json
# Causes that have no general wording. The entries in `tools-*.yml` say how each tool puts them.
categories:
  - category: bad-config
    kind: blocker
    advice: {en: The tool cannot use its configuration; read the file that it names and correct that first., zh: 该工具无法使用其配置，请先查看并修正报错中指出的配置文件。}
  - category: install-failed
    kind: blocker
    advice: {en: Nothing new was installed; find the first error in the output before you go on., zh: 安装没有完成，请先找到输出中的第一个错误再继续。}
  - category: nothing-to-check
    kind: finding
    advice: {en: 'No file was checked; correct the path, the pattern or the list of ignored files.', zh: 没有检查任何文件，请修正路径、匹配模式或忽略列表。}
  - category: hook-refused
    kind: finding
    advice: {en: A hook refused this; do what it asks for instead of skipping it., zh: 钩子拒绝了此操作，请按它的要求修改，不要跳过钩子。}
  - category: script-failed
    kind: finding
    advice: {en: Find the script's own error above this line., zh: 请在这一行之前查找脚本自身的报错。}
