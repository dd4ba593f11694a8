# yaml-language-server: $schema=../../schema/policy.schema.json
# Blockers in git.
failures:
  - category: not-a-repository
    regex: '^(?:fatal|warning|致命错误)(?:: |：)(?:[Nn]ot a git repository|不是 ?(?:一个 )?[Gg]it 仓库)'
    subject: ''
    behindZero: always
    by: [git]
    advice: {en: 'Change to the folder that holds the repository, or work without git.', zh: 请切换到仓库所在的目录，或不使用 git。}
    examples: {match: ['fatal: not a git repository (or any of the parent directories): .git', '致命错误：不是 git 仓库（或者任何父目录）：.git']}

  - category: git-locked
    regex: '(?:Unable to create|无法创建) ''[^''\n]*/(?<subject>[^/''\n]+\.lock)''(?:: |：)(?:File exists|文件已存在)'
    behindZero: always
    by: [git]
    advice: {en: Another git process holds the lock or died with it; check for one before you touch the lock file., zh: 另一个 git 进程持有该锁或异常退出；请先确认，再处理锁文件。}
    examples: {match: ["fatal: Unable to create '/p/.git/index.lock': File exists."]}

  - category: git-unknown-revision
    regex: '^(?:fatal|error): (?:ambiguous argument|bad revision|bad object|invalid reference:|[Nn]ot a valid object name:?|invalid object name|invalid upstream|couldn''t find remote ref|src refspec|branch) ''?(?<subject>[^\s'']*[^\s''.])''?(?:: unknown|\.?$| does not match| not found)'
    also:
      - "^(?:fatal|error): pathspec '(?<subject>[^'\\n]+)' did not match"
      - '^merge: (?<subject>\S+) - not something we can merge'
      - "^fatal: path '(?<subject>[^'\\n]+)' (?:does not exist|exists on disk, but not) in"
      - "(?:有歧义的参数|路径规格) '(?<subject>[^'\\n]+)'"
    subjectIsName: true
    behindZero: always
    by: [git]
    advice: {en: 'Git knows no such revision or path; list the branches, tags or files, or fetch first.', zh: git 中没有这个版本或路径，请先列出分支、标签或文件，或先执行 fetch。}
    examples:
      match: ["fatal: ambiguous argument 'v9.9': unknown revision or path not in the working tree.", 'fatal: invalid reference: next',
        "error: pathspec 'next' did not match any file(s) known to git"]

  - category: git-name-exists
    regex: '^(?:fatal|error): (?:[Aa] branch named|tag|remote|destination path) ''?(?<subject>[^\s'']+)''? already exists'
    subjectIsName: true
    advice: {en: 'Use the one that exists, or choose another name.', zh: 请使用已有的那个，或换一个名称。}
    examples: {match: ["fatal: a branch named 'feature' already exists", 'error: remote origin already exists.']}

  - category: git-no-identity
    regex: '^(?:Author|Committer) identity unknown|Please tell me who you are|请告诉我您是谁'
    subject: ''
    advice: {en: Ask the user which name and address to commit with., zh: 请询问用户提交时应使用的姓名和邮箱。}
    examples: {match: ['Author identity unknown']}

  - category: git-no-remote
    regex: "^fatal: '(?<subject>[^'\\n]+)' does not appear to be a git repository"
    also: ["No such remote:? '(?<subject>[^'\\n]+)'", "^fatal: repository '(?<subject>[^'\\n]+)' (?:not found|does not exist)"]
    subjectIsName: true
    advice: {en: Look at `git remote -v` and use a remote that exists., zh: 请查看 `git remote -v`，使用已有的远程仓库。}
    examples: {match: ["fatal: 'origin' does not appear to be a git repository"]}

  - category: git-no-upstream
    regex: 'has no upstream branch|no tracking information for the current branch|No configured push destination|no upstream configured'
    subject: ''
    advice: {en: Name the remote and the branch in the command., zh: 请在命令中写明远程仓库和分支。}
    examples: {match: ['fatal: The current branch next has no upstream branch.']}

  - category: git-push-rejected
    regex: '^ ! \[(?:remote )?rejected\] +(?<subject>\S+)'
    subjectIsName: true
    behindZero: always
    by: [git]
    advice: {en: Fetch and integrate the remote's commits first; do not force the push unless the user says so., zh: 请先获取并合并远程提交；未经用户同意不要强制推送。}
    examples: {match: [' ! [rejected]        main -> main (fetch first)']}

  - category: git-unfinished-work
    regex: 'would be overwritten by \w+|[Yy]ou have unstaged changes|because you have unmerged files|You have not concluded your merge|resolve your current index first'
    subject: ''
    advice: {en: 'Commit, stash or resolve the pending changes first, without discarding the user''s work.', zh: 请先提交、暂存或解决未完成的改动，不要丢弃用户的工作。}
    examples: {match: ['error: Your local changes to the following files would be overwritten by checkout:']}

  - category: git-unsafe-owner
    regex: 'detected dubious ownership in repository'
    subject: ''
    behindZero: always
    by: [git]
    advice: {en: The repository belongs to another account; ask the user before you mark it as safe., zh: 该仓库属于其他账户，请先征得用户同意再将其标记为安全。}
    examples: {match: ["fatal: detected dubious ownership in repository at '/p'"]}
