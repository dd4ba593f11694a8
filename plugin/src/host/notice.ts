import { randomUUID } from 'node:crypto'
import type { Agent, Message } from './dsh.ts'

const PLUGIN = 'dsh-policy'
/** From this session log format on, DSH refuses the source kind `plugin`; before it, any other. */
const NAMED_SOURCE_FORMAT = 4

/** A message to the model that travels apart from tool results. DSH's UI shows its `summary`. */
export function notice(agent: Agent | undefined, summary: string, text: string): Message {
  const format = agent?.session.header.version ?? 0
  const sender = format >= NAMED_SOURCE_FORMAT ? { kind: `plugin:${PLUGIN}` } : { kind: 'plugin', plugin: PLUGIN }
  return {
    id: randomUUID(),
    role: 'user',
    content: [{ type: 'text', text }],
    source: { ...sender, form: 'notice', summary },
  }
}
