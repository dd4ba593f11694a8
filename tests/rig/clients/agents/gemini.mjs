import { generate } from '../protocols/generate.mjs'

export const gemini = {
  name: 'gemini',
  package: '@google/gemini-cli',
  version: '0.72.0',
  protocol: generate,
  hookFile: '.gemini/settings.json',

  command: ({ modules, task }) => [
    process.execPath,
    `${modules}/@google/gemini-cli/bundle/gemini.js`,
    ...['--model', 'gemini-2.5-pro', '--approval-mode', 'yolo', '-p', task],
  ],

  env: ({ url, key }) => ({
    GOOGLE_GEMINI_BASE_URL: url,
    GEMINI_API_KEY: key,
    GEMINI_CLI_TRUST_WORKSPACE: 'true',
  }),

  files: ({ mcpServers }) => ({
    '.gemini/settings.json': {
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      privacy: { usageStatisticsEnabled: false },
      telemetry: { enabled: false },
      security: { auth: { selectedType: 'gemini-api-key' } },
      mcpServers,
    },
  }),

  tools: {
    shell: (command) => ['run_shell_command', { command }],
    read: (path) => ['read_file', { file_path: path }],
    mcp: (server, tool, args) => [`mcp_${server}_${tool}`, args],
  },
}
