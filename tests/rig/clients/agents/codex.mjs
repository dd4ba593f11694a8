import { responses } from '../protocols/responses.mjs'

export const codex = {
  name: 'codex',
  package: '@openai/codex',
  version: '0.177.4',
  protocol: responses,
  hookFile: '.codex/hooks.json',

  command: ({ modules, task, url, mcpServers }) => [
    process.execPath,
    `${modules}/@openai/codex/bin/codex.js`,
    ...[...quietSettings(url), ...serverSettings(mcpServers)].flatMap((setting) => ['-c', setting]),
    // A user approves a hook in `/hooks`, which a headless run lacks. This is Codex's own flag for that case.
    ...['exec', '--skip-git-repo-check', '--dangerously-bypass-hook-trust', task],
  ],

  env: ({ key }) => ({ SCRIPTED_KEY: key }),

  files: () => ({}),

  tools: {
    shell: (cmd) => ['exec_command', { cmd }],
    read: (path) => ['view_image', { path }],
    mcp: (server, tool, args) => [`mcp__${server}.${tool}`, args],
  },
}

function quietSettings(url) {
  return [
    'model_provider="scripted"',
    `model_providers.scripted={name="scripted",base_url="${url}/v1",env_key="SCRIPTED_KEY",wire_api="responses"}`,
    `chatgpt_base_url="${url}"`,
    'analytics.enabled=false',
    'check_for_update_on_startup=false',
    'features.apps=false',
    // With plugins on, it fetches a catalogue at start.
    'features.plugins=false',
    'feedback.enabled=false',
    'otel.metrics_exporter="none"',
    'sandbox_mode="danger-full-access"',
    'web_search="disabled"',
  ]
}

function serverSettings(mcpServers) {
  return Object.entries(mcpServers).flatMap(([name, { command, args }]) => [
    `mcp_servers.${name}.command=${JSON.stringify(command)}`,
    `mcp_servers.${name}.args=${JSON.stringify(args)}`,
    // Otherwise the first request may be sent before the server is up.
    `mcp_servers.${name}.required=true`,
  ])
}
