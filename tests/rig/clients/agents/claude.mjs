import { messages } from '../protocols/messages.mjs'

export const claude = {
  name: 'claude',
  package: '@anthropic-ai/claude-code',
  version: '2.1.358',
  protocol: messages,
  hookFile: '.claude/settings.json',

  command: ({ modules, task }) => [
    `${modules}/@anthropic-ai/claude-code-${process.platform}-${process.arch}/claude`,
    ...['-p', task, '--permission-mode', 'default', '--allowedTools', 'Bash,Read,Edit,mcp__tracker'],
  ],

  env: ({ url, key }) => ({
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: key,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL: '1',
    DISABLE_AUTOUPDATER: '1',
    DISABLE_ERROR_REPORTING: '1',
    DISABLE_TELEMETRY: '1',
  }),

  files: ({ mcpServers }) => ({ '.claude.json': { mcpServers } }),

  tools: {
    shell: (command) => ['Bash', { command }],
    read: (path) => ['Read', { file_path: path }],
    mcp: (server, tool, args) => [`mcp__${server}__${tool}`, args],
  },
}
