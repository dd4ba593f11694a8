# yaml-language-server: $schema=../../schema/policy.schema.json
# What is never stored or shown. Where there are groups named `secret…`, only they are masked.
redact:
  # NAME=value, for upper-case names and for the usual lower-case ones.
  - '(?:KEY|PASS|AUTH|JWT|_PWD|_PW|_PAT|_PIN|DSN|COOKIE|SALT|CREDS|_pass|_pwd|[a-z]Pass)S?(?:_[A-Z0-9_]+)?(?:= ?| += +)(?:\\?"(?<secret>(?:[^"\\]|\\.)*)|''(?<secret2>[^'']*)|(?<secret3>[^\s=](?:\\ |\S)*))'
  # After ` = `, a bare value with a bracket is code.
  - '(?i)(?:password|passwd|passphrase|secrets?|token|credentials?|(?:api|access|secret|private|auth|signing|encryption|licen[cs]e|account|master|client|app|deploy|subscription)[_.-]?key)(?:[_-][\w-]+)?\\?["'']?\]?(?:(?:= ?|(?:: ?&?\w+)? += +| ?=> ?)(?:\\?"(?<secret>(?:[^"\\]|\\.)*)|''(?<secret2>[^'']*))|= ?(?<secret3>[^\s=](?:\\ |\S)*)| += +(?<secret4>[^\s(\[]+)(?:$|\s))'
  - '(?i)(?:\b(?:pass|pwd|_auth)|--auth|--from-literal=[\w.-]+|[?&](?:key|sig|signature|auth|code|x-amz-signature))=(?<secret>[^\s/"''=]\S*)'
  # name: value. A bare value must hold a digit or end its line, so that `passwd: Permission denied` stays whole.
  - '(?i)(?:password|passwd|passphrase|secret|token|credentials?|_pass|(?:api|access|secret|private|auth|signing|encryption|licen[cs]e|account|master|client|app|deploy|subscription|functions)[_. -]?key)(?:[_-][\w-]+)?\\?["'']?: *(?:\\?"(?<secret>(?:[^"\\\n]|\\.){4,})|''(?<secret2>[^''\n]{4,})|(?<secret3>[^\s:"'']*\d[^\s"'']{3,}|[^\s:"'']{3,}\d[^\s"'']*)|(?<secret4>[^\s:"''][^\s"'']{3,})(?:$|["'']))'
  - '(?i)(?:^|[\s"''])--?(?:[a-z]+[_-])*(?:password|passwd|passphrase|(?:store|key)?pass|secret|token|credentials?|auth|(?:api|access|secret|private)[_-]?key) +(?:"(?<secret>[^"\n]*)|''(?<secret2>[^''\n]*)|(?<secret3>[^\s-]\S*))'
  - '(?i)\b(?:set|setx|setenv) +(?:-\S+ +)*\S*(?:secret|token|password|_key|apikey)\S* +["'']?(?<secret>[^\s"''-][^\s"'']*)'
  - '(?i)(?:identified by|\bpassword|\bapi key) +(?:''(?<secret>[^''\n]+)''|(?<secret2>[a-z_-]*\d[^\s"'',]{5,}|[a-z_-]{5,}\d[^\s"'',]*))'

  # Names and values in markup, JSON and calls.
  - '(?i)<\w*(?:password|secret|token|apikey)\w*>(?<secret>[^<\n]+)<'
  - '(?i)"(?:pwd|pass|auth|jwt)\\?": *\\?"(?<secret>[^/"\n][^"\n]*)'
  - '\(["''][A-Z_]*(?:KEY|TOKEN|SECRET|PASSWORD)["''], *["''](?<secret>[^"''\n]+)'

  # Headers.
  - '(?i)authorization\\?["'']? ?[:=] *\\?["'']?(?:(?:bearer|basic|token|digest|negotiate|ntlm|apikey|bot) +)?(?<secret>[^\s"''\\][^"''\\\n]*)'
  - '(?i)\bcookie\\?["'']?: *\\?["'']?(?<secret>[^\s"''=]+=[^"''\n]*)'
  - '(?:--cookie| -b) +["'']?(?<secret>[\w.-]+=[^"''\n]*)'
  - '(?i)\bx-[a-z-]*auth[a-z-]*: *(?<secret>[^\s"'']+)'
  - '["'']Basic (?<secret>[A-Za-z0-9+/=]{12,})["'']'
  - '(?i)\bbearer +(?<secret>[\w.~+/=-]{16,}|[a-z_.-]*\d[\w.~+/=-]{3,}|[a-z_.-]{3,}\d[\w.~+/=-]*)'

  # URLs, and the flags of clients. The password alone is marked as well, in case it is printed back.
  - '://[^\s:/@]*:(?<secret>[^\s/]+|\d*[^\s\d/][^\s@]*)@'
  - '://(?<secret>[\w.%-]{16,})(?::[^\s/]*)?@'
  - '(?:^|\s)(?:-[a-zA-Z]{0,5}[uU] *|--(?:proxy-)?user[ =])(?:"(?<secret>[^":\n]*:[^"\n]*)|''(?<secret2>[^'':\n]*:[^''\n]*)|(?<secret3>[\w.@$-]*:\S*))'
  - '(?:^|\s)(?:-[a-zA-Z]{0,5}[uU] *|--(?:proxy-)?user[ =])["'']?(?:[\w.@$-]*:(?<secret>[^\s"'']+)|(?<secret2>[\w.-]+):)'
  - '\b(?:mysql|mariadb)\w* (?:.* )?-p(?:"(?<secret>[^"\n]*)|''(?<secret2>[^''\n]*)|(?<secret3>\S+))'
  - '\b(?:(?:sshpass|login|mongo\w*) (?:.*? )??-p|(?:sqlcmd|zip|unzip) (?:.*? )??-P) *(?:"(?<secret>[^"\n]*)|''(?<secret2>[^''\n]*)|(?<secret3>\S+))'
  # The same flags in a printed list of arguments.
  - '(?i)["'']-(?:u|-user)["''], *["''](?<secret>[^"''\n]*:[^"''\n]*)|["'']--[a-z-]*(?:password|secret|token|api-?key)["''], *["''](?<secret2>[^"''\n]+)'
  - '(?:\bvault login|\bsecret set .*?(?:--body|-b)|\bsudo -S.*?<<<) *["'']?(?<secret>[^\s"''-][^\s"'']*)'
  - '\bredis-cli (?:.* )?-a +["'']?(?<secret>[^\s"'']+)'
  - '\b(?:echo|printf) +(?:-n +|\S*%s\S* +)?["'']?(?<secret>[^|\n"'']+?)["'']? *\|.*(?:--password-stdin|--with-token|sudo -S|chpasswd)'

  # Tokens that can be told by their shape.
  - '\bsk-(?:(?:ant|proj|or|svcacct)-[\w-]{16,}|(?:[a-z]+\d*-)*[A-Za-z0-9_]{16,}[\w-]*)'
  - '\b(?:gh[pousr]_|github_pat_|npm_|hf_|[sr]k_(?:live|test)_|whsec_|shpat_|dop_v1_|gsk_)[A-Za-z0-9]*[A-Z0-9]\w{10,}'
  - '\b(?:gh[pousr]_|[sr]k_(?:live|test)_)[A-Za-z0-9]{16,}'
  - '\b(?:glpat-|pypi-Ag|xox[abeprs]-|xapp-|ya29\.|AIza|dckr_pat_)[\w.-]{16,}'
  - '\b(?:AKIA|ASIA)[A-Z0-9]{16}\b'
  - '\beyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*'
  - '\bSG\.[\w-]{16,}\.[\w-]{16,}'
  - '(?:hooks\.slack\.com/services|discord(?:app)?\.com/api/webhooks)/(?<secret>[\w/-]+)'

  # Private keys, also where the output was cut before or after the body.
  - '(?s)-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----.*?(?:-----END [A-Z ]*-----|\z)'
  - '(?:^[A-Za-z0-9+/=]+\n)+-----END [A-Z ]*PRIVATE KEY[A-Z ]*-----'
