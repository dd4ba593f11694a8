# yaml-language-server: $schema=../../schema/policy.schema.json
# Blockers on the network.
failures:
  - category: port-in-use
    regex: '(?:EADDRINUSE|[Aa]ddress already in use).*:(?<port>\d{2,5})\b'
    also:
      - ':(?<port>\d{2,5})\b.*(?:[Aa]ddress already in use|port is already allocated)'
      - ', (?<port>\d{2,5})\): .*address already in use'
      - '[Pp]ort (?<port>\d{2,5}) (?:is |was )?(?:already )?in use'
      - 'Address already in use|EADDRINUSE|地址已在使用'
    subject: '${port}'
    subjectIsName: true
    advice: {en: 'Something already listens there, perhaps an earlier run; use it, or choose another port.', zh: 该端口已被占用（可能是之前启动的进程），请直接使用它或换一个端口。}
    examples:
      match: ['Error: listen EADDRINUSE: address already in use :::3000', 'listen tcp :8080: bind: address already in use',
        'OSError: [Errno 98] Address already in use']

  # Programs spell this machine in several ways, and it is one cause.
  - &refused
    category: connection-refused
    regex: '(?:Failed to connect to|ECONNREFUSED|connect to host|Could not connect to \w+ at) (?:localhost|127\.0\.0\.1|::1)(?: port |:)(?<port>\d+)'
    also:
      - '(?:localhost|127\.0\.0\.1|\[::1\])(?:.{0,20}port[ =]|\|?:|/)(?<port>\d+)\b.*(?:[Cc]onnection refused|was refused|拒绝连接)'
    subject: 'localhost:${port}'
    subjectIsName: true
    behindZero: always
    by: [curl, wget, ssh, scp, git, psql, mysql, redis-cli, nc, kubectl]
    advice: {en: 'Nothing listens there; start the service, wait until it is up, or correct the address.', zh: 该地址没有服务在监听，请启动服务、等待其就绪，或修正地址。}
    examples:
      match: ["curl: (7) Failed to connect to localhost port 9 after 0 ms: Couldn't connect to server", 'Error: connect ECONNREFUSED 127.0.0.1:5432',
        'dial tcp 127.0.0.1:6379: connect: connection refused']
  - <<: *refused
    id: connection-refused.remote
    regex: '(?:Failed to connect to|ECONNREFUSED|connect to host) (?<host>[\w.-]+)(?: port |:)(?<port>\d+)'
    also: ['dial tcp (?<host>[\w.-]+):(?<port>\d+): connect: connection refused']
    subject: '${host}:${port}'
    examples: {match: ['ssh: connect to host build.example port 22: Connection refused']}
  - <<: *refused
    id: connection-refused.no-address
    regex: '[Cc]onnection refused|ECONNREFUSED|拒绝连接'
    also: []
    subject: '${program}'
    behindZero: never
    examples: {match: ['ConnectionRefusedError: [Errno 111] Connection refused']}

  - category: host-not-found
    regex: '(?:Could not resolve host(?:name)?:?|getaddrinfo (?:ENOTFOUND|EAI_AGAIN)|unable to resolve host address|Failed to resolve|UnknownHostException:|Temporary failure resolving|dial tcp: lookup|could not translate host name) (?:''|‘|")?(?<host>[\w.-]*\w)'
    also: ['Name or service not known|Temporary failure in name resolution|nodename nor servname provided|未知的名称或服务|域名解析暂时失败']
    subject: '${host}'
    subjectIsName: true
    advice: {en: Check the host's name; if it is right there may be no network here., zh: 请核对主机名；如果无误，这里可能没有网络。}
    examples: {match: ['curl: (6) Could not resolve host: example.invalid', 'Error: getaddrinfo ENOTFOUND api.example', 'socket.gaierror: [Errno -2] Name or service not known']}

  - category: network-unreachable
    regex: '[Nn]etwork is unreachable|No route to host|ENETUNREACH|EHOSTUNREACH|网络不可达'
    subject: ''
    advice: {en: The network cannot be reached from here; work offline or ask the user., zh: 这里无法访问网络，请离线完成或询问用户。}
    examples: {match: ['connect: Network is unreachable']}

  - category: bad-certificate
    regex: 'CERTIFICATE_VERIFY_FAILED|SSL certificate problem|x509: certificate|self[- ]signed certificate|UNABLE_TO_VERIFY_LEAF|CERT_HAS_EXPIRED|PKIX path building failed'
    subject: '${program}'
    advice: {en: The server's certificate is not trusted; ask the user instead of turning verification off., zh: 服务器证书不受信任，请询问用户，不要关闭证书校验。}
    examples: {match: ['curl: (60) SSL certificate problem: unable to get local issuer certificate']}

  - category: not-authorised
    regex: 'Permission denied \(publickey|[Aa]uthentication failed|could not read Username|Bad credentials|gh auth login|code (?:E401|E403|ENEEDAUTH)|Unable to locate credentials|Access denied for user|(?:HTTP(?: Error)?|returned error:|status code) 40[13]\b|\b401 Unauthorized|\b403 Forbidden'
    subject: '${program} ${url}'
    advice: {en: The credentials are missing or refused; ask the user instead of trying others., zh: 凭据缺失或被拒绝，请询问用户，不要尝试其他凭据。}
    examples: {match: ['git@host.example: Permission denied (publickey).', 'curl: (22) The requested URL returned error: 401']}

  - category: rate-limited
    regex: '(?i)rate limit exceeded|\b429 Too Many Requests|(?:HTTP(?: Error)?|returned error:) 429\b|toomanyrequests'
    subject: '${program}'
    advice: {en: 'Wait before the next request, and make fewer.', zh: 请稍后再请求，并减少请求次数。}
    examples: {match: ['gh: API rate limit exceeded', 'HTTP Error 429: Too Many Requests']}
