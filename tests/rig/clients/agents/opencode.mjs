import { chat } from '../protocols/chat.mjs'

export const opencode = {
  name: 'opencode',
  package: 'opencode-ai',
  version: '1.19.5',
  protocol: chat,
  hookFile: '.config/opencode/plugins/dsh-policy.js',

  command: ({ modules, task }) => [`${modules}/opencode-${process.platform}-${process.arch}/bin/opencode`, 'run', task],

  env: (place) => ({
    OPENCODE_CONFIG_CONTENT: JSON.stringify(config(place)),
    OPENCODE_DISABLE_AUTOUPDATE: '1',
    OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
    OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
    OPENCODE_DISABLE_MODELS_FETCH: '1',
    // It installs its plugin SDK at start. These make that fail at once, which does no harm.
    npm_config_offline: 'true',
    npm_config_registry: place.url,
  }),

  files: () => ({}),

  tools: {
    shell: (command) => ['bash', { command, description: 'Run a command' }],
    read: (path) => ['read', { filePath: path }],
    mcp: (server, tool, args) => [`${server}_${tool}`, args],
  },
}

function config({ url, key, mcpServers }) {
  const provider = {
    npm: '@ai-sdk/openai-compatible',
    options: { baseURL: `${url}/v1`, apiKey: key },
    models: { scripted: {} },
  }
  const servers = Object.entries(mcpServers).map(([name, { command, args }]) => [
    name,
    { type: 'local', command: [command, ...args] },
  ])
  return {
    model: 'scripted/scripted',
    enabled_providers: ['scripted'],
    provider: { scripted: provider },
    autoupdate: false,
    share: 'disabled',
    permission: 'allow',
    mcp: Object.fromEntries(servers),
  }
}
