// Anthropic's Messages API.
import { LAST_WORD, MODEL, serverSentEvents, textOf } from './wire.mjs'

export const messages = {
  route: /^\/v1\/messages(\?|$)/,

  offersTools: (body) => body.tools?.length > 0,

  entries: (body) => [{ text: textOf(body.system) }, ...body.messages.flatMap(entriesOf)],

  reply(calls, id) {
    const usage = { input_tokens: 1, output_tokens: 1 }
    const message = { id: `msg_${id}`, type: 'message', role: 'assistant', model: 'scripted', content: [], usage }
    const blocks = calls.length > 0 ? calls.map(toolBlock) : [LAST_BLOCK]
    return serverSentEvents([
      { type: 'message_start', message },
      ...blocks.flatMap(blockEvents),
      { type: 'message_delta', delta: { stop_reason: calls.length > 0 ? 'tool_use' : 'end_turn' }, usage },
      { type: 'message_stop' },
    ])
  },
}

const LAST_BLOCK = { start: { type: 'text', text: '' }, delta: { type: 'text_delta', text: LAST_WORD } }

function entriesOf({ role, content }) {
  if (role === 'assistant') return [MODEL]
  return [content].flat().map((part) => {
    if (part.type === 'tool_result') return { result: textOf(part.content) }
    return { text: textOf(part) }
  })
}

function toolBlock({ id, name, args }) {
  return {
    start: { type: 'tool_use', id, name, input: {} },
    delta: { type: 'input_json_delta', partial_json: JSON.stringify(args) },
  }
}

function blockEvents({ start, delta }, index) {
  return [
    { type: 'content_block_start', index, content_block: start },
    { type: 'content_block_delta', index, delta },
    { type: 'content_block_stop', index },
  ]
}
