import { chat } from '../protocols/chat.mjs'

export const qwen = {
  name: 'qwen',
  package: '@qwen-code/qwen-code',
  version: '0.35.1',
  protocol: chat,
  hookFile: '.qwen/settings.json',

  command: ({ modules, task }) => [
    process.execPath,
    `${modules}/@qwen-code/qwen-code/cli-entry.js`,
    ...['--approval-mode', 'yolo', '-p', task],
  ],

  env: ({ url, key }) => ({
    OPENAI_BASE_URL: `${url}/v1`,
    OPENAI_API_KEY: key,
    OPENAI_MODEL: 'scripted',
    QWEN_CODE_DISABLE_PRECONNECT: '1',
    QWEN_CODE_MODELS_DEV_REFRESH: 'off',
    QWEN_USAGE_STATISTICS_ENABLED: '0',
  }),

  files: ({ mcpServers }) => ({
    '.qwen/settings.json': {
      // To prevent sleep, it would call on the machine's D-Bus.
      general: { enableAutoUpdate: false, preventSystemSleep: false },
      privacy: { usageStatisticsEnabled: false },
      telemetry: { enabled: false },
      memory: { enableManagedAutoMemory: false, enableManagedAutoDream: false },
      security: { auth: { selectedType: 'openai' } },
      mcpServers,
    },
  }),

  tools: {
    shell: (command) => ['run_shell_command', { command, is_background: false }],
    read: (path) => ['read_file', { file_path: path }],
    mcp: (server, tool, args) => [`mcp__${server}__${tool}`, args],
  },
}
