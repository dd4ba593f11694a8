// An MCP server on stdio with one tool, `find_ticket`, which always fails.
import { createInterface } from 'node:readline'

const TOOL = {
  name: 'find_ticket',
  description: 'Finds a ticket.',
  inputSchema: { type: 'object', properties: { title: { type: 'string' } } },
  annotations: { readOnlyHint: true },
}

const METHODS = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: 'tracker', version: '1.0.0' },
  }),
  ping: () => ({}),
  'tools/list': () => ({ tools: [TOOL] }),
  'tools/call': () => ({ isError: true, content: [{ type: 'text', text: 'The ticket index is not built.' }] }),
}

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line)
  const isNotification = id === undefined
  if (isNotification) continue

  const handle = METHODS[method]
  const answer = handle ? { result: handle(params) } : { error: { code: -32601, message: 'Method not found' } }
  console.log(JSON.stringify({ jsonrpc: '2.0', id, ...answer }))
}
