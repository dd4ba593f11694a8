# yaml-language-server: $schema=../../schema/policy.schema.json
# What marks a secret in output. A call needs no pattern, since only its shape is kept.
# Where there are groups named `secret…`, only they are masked.
redact:
  # NAME=value, for upper-case names and for the usual lower-case ones.
  - '(?:KEY|PASS|AUTH|JWT|_PWD|_PW|_PAT|_PIN|DSN|COOKIE|SALT|CREDS|_pass|_pwd|[a-z]Pass)S?(?:_[A-Z0-9_]+)?(?:= ?| += +)(?:\\?"(?<secret>(?:[^"\\]|\\.)*)|''(?<secret2>[^'']*)|(?<secret3>[^\s=](?:\\ |\S)*))'
  # After ` = `, a bare value with a bracket is code.
  - '(?i)(?:password|passwd|passphrase|secrets?|token|credentials?|(?:api|access|secret|private|auth|signing|encryption|licen[cs]e|account|master|client|app|deploy|subscription)[_.-]?key)(?:[_-][\w-]+)?\\?["'']?\]?(?:(?:= ?|(?:: ?&?\w+)? += +| ?=> ?)(?:\\?"(?<secret>(?:[^"\\]|\\.)*)|''(?<secret2>[^'']*))|= ?(?<secret3>[^\s=](?:\\ |\S)*)| += +(?<secret4>[^\s(\[]+)(?:$|\s))'
  - '(?i)(?:\b(?:pass|pwd?|pin|otp|session(?:_?id)?|_auth)|--auth|--from-literal=[\w.-]+)=["'']?(?<secret>[^\s/"''=][^\s"'']*)'
  # name: value. A bare value must hold a digit or end its line, so that `passwd: Permission denied` stays whole.
  - '(?i)(?:password|passwd|passphrase|secret|token|credentials?|_pass|(?:api|access|secret|private|auth|signing|encryption|licen[cs]e|account|master|client|app|deploy|subscription|functions)[_. -]?key)(?:[_-][\w-]+)?\\?["'']?: *(?:\\?"(?<secret>(?:[^"\\\n]|\\.){4,})|''(?<secret2>[^''\n]{4,})|(?<secret3>[^\s:"'']*\d[^\s"'']{3,}|[^\s:"'']{3,}\d[^\s"'']*)|(?<secret4>[^\s:"''][^\s"'']{3,})(?:$|["'']))'
  - '(?i)(?:^|[\s"''])--?(?:[a-z]+[_-])*(?:password|passwd|passphrase|(?:store|key)?pass|secret|token|credentials?|auth|(?:api|access|secret|private)[_-]?key) +(?:"(?<secret>[^"\n]*)|''(?<secret2>[^''\n]*)|(?<secret3>[^\s-]\S*))'
  - '(?i)(?:identified by|\bpassword|\bapi key) +(?:''(?<secret>[^''\n]+)''|(?<secret2>[a-z_-]*\d[^\s"'',]{5,}|[a-z_-]{5,}\d[^\s"'',]*))'
  - '(?i)\b(?:password|passphrase|pwd|token|secret|api[_ -]?key): +(?<secret>[^\s"'',:(){}]{6,})(?:[,})]| [(}])'
  - '(?i)(?:password|token|secret|key)\w*(?:: *[|>]-?|["'']?\n +value:)\s+["'']?(?<secret>[^\s"'']{4,})["'']?$'
  # A message about one. A parser's unexpected token is none.
  - '(?i)\b(?:invalid|bad|wrong|incorrect|expired|revoked|unknown|rejected|using|with|for) (?:\w+ )?(?:password|passphrase|token|secret|credentials?|api[ _-]?key|access[ _-]?key)(?: provided| given)?:? +["''`]?(?<secret>[^\s"''`,;()]{6,})'
  - '(?i)\b(?:password|passphrase|token|secret|credentials|api[ _-]?key) +(?:is +|was +)?["''`]?(?<secret>[^\s"''`,;()]{6,})["''`]? +(?:is|was|has|not|expired|rejected|refused|invalid|does not)\b'
  - '(?i)\b(?:password|passphrase) +(?:is +|was +)?["''`]?(?<secret>[^\s"''`,;()]{6,})["''`]?$'

  # The same in Chinese. A value is in ASCII, and what is said of it is not.
  - '(?:密码|密碼|口令|令牌|密钥|秘钥|密鑰|金鑰|私钥|凭据|凭证|授权码|验证码|访问码|签名)(?:错误|无效|不正确|已过期|过期)?(?:[ :="''(\[]|：|＝|为|是|“|‘|「|（|【)*(?<secret>[!-~]{4,})'
  - '(?i:password|passwd|pwd|token|secret|key) ?(?:：|为|是) ?(?<secret>[!-~]{4,})'

  # What a shell says of a settings file that it cannot read. The words that it quotes are values.
  - '(?i)(?:\.env|secret|credential)[^\s:]*(?:: (?:line|行) \d+: (?<secret>.+?)(?:: [^:\n]+)?|:\d+: (?:command not found|no such file or directory): (?<secret2>.+)|: (?<secret3>\S+): not found)$'
  - '(?:export|declare|typeset): (?:`|")(?<secret>[^\n]*)(?:''|"): (?:not a valid identifier|不是有效的标识符)'
  - 'export:(?:\d+: not (?:an identifier|valid in this context): (?<secret>.+)| (?<secret2>\S+): bad variable name)'

  # Names and values in markup, JSON and calls.
  - '(?i)<\w*(?:password|secret|token|apikey)\w*>(?<secret>[^<\n]+)<'
  - '(?i)(?:\b|_)(?:pwd|pw|pass|auth|jwt|pin)\\?["'']?: *\\?["''](?<secret>[^/"''\n][^"''\n]*)'
  - '(?:\b(?:pwd|pw|pass)|_(?:pwd|pw|KEY|PWD|PASS)|\.key): +(?<secret>[^\s/"'']{4,})$'

  # Headers.
  - '(?i)authorization\\?["'']? ?[:=] *\\?["'']?(?:(?:bearer|basic|token|digest|negotiate|ntlm|apikey|bot) +)?(?<secret>[^\s"''\\][^"''\\\n]*)'
  - '(?i)\bcookie\\?["'']?: *\\?["'']?(?<secret>[^\s"''=]+=[^"''\n]*)'
  - '(?i)\bx-[a-z-]*auth[a-z-]*: *(?<secret>[^\s"'']+)'
  - '["'']Basic (?<secret>[A-Za-z0-9+/=]{12,})["'']'
  - '(?i)\bbearer +(?<secret>[\w.~+/=-]{16,}|[a-z_.-]*\d[\w.~+/=-]{3,}|[a-z_.-]{3,}\d[\w.~+/=-]*)'

  # URLs, and a command that a script or a traceback prints.
  - '://[^\s:/@]*:(?<secret>[^\s/]+|\d*[^\s\d/][^\s@]*)@'
  - '://[^\s?"'']+\?(?<secret>[\w-]+=[^\s"''<>)]+)'
  - '://(?<secret>[\w.%-]{16,})(?::[^\s/]*)?@'
  - '(?:^|\s)(?:-[a-zA-Z]{0,5}[uU] *|--(?:proxy-)?user[ =])["'']?(?:[\w.@$-]*:(?<secret>[^\s"'']+)|(?<secret2>[\w.-]+):)'
  - '(?i)["'']-(?:u|-user)["''], *["''](?<secret>[^"''\n]*:[^"''\n]*)|["'']--[a-z-]*(?:password|secret|token|api-?key)["''], *["''](?<secret2>[^"''\n]+)'

  # Tokens that can be told by their shape.
  - '\bsk-(?:(?:ant|proj|or|svcacct)-[\w-]{16,}|(?:[a-z]+\d*-)*[A-Za-z0-9_]{16,}[\w-]*)'
  - '\b(?:gh[pousr]_|github_pat_|npm_|hf_|[sr]k_(?:live|test)_|whsec_|shpat_|dop_v1_|gsk_)[A-Za-z0-9]*[A-Z0-9]\w{10,}'
  - '\b(?:gh[pousr]_|[sr]k_(?:live|test)_)[A-Za-z0-9]{16,}'
  - '\b(?:glpat-|pypi-Ag|xox[abeprs]-|xapp-|ya29\.|AIza|dckr_pat_)[\w.-]{16,}'
  - '\b(?:AKIA|ASIA)[A-Z0-9]{16}\b'
  - '\beyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*'
  - '(?:hooks\.slack\.com/services|discord(?:app)?\.com/api/webhooks)/(?<secret>[\w/-]+)'

  # Private keys, also where the output was cut before or after the body.
  - '(?s)-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----.*?(?:-----END [A-Z ]*-----|\z)'
  - '(?:^[A-Za-z0-9+/=]+\n)+-----END [A-Z ]*PRIVATE KEY[A-Z ]*-----'
