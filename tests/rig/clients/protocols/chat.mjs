// OpenAI's Chat Completions API.
import { LAST_WORD, MODEL, serverSentEvents, textOf } from './wire.mjs'

export const chat = {
  route: /^\/v1\/chat\/completions$/,

  offersTools: (body) => body.tools?.length > 0,

  entries: (body) => body.messages.map(entryOf),

  reply(calls, id) {
    const said = calls.length > 0 ? { tool_calls: calls.map(toolCall) } : { content: LAST_WORD }
    const choices = [
      { index: 0, delta: { role: 'assistant', ...said } },
      { index: 0, delta: {}, finish_reason: calls.length > 0 ? 'tool_calls' : 'stop' },
    ]
    const chunks = choices.map((choice) => ({ id: `chat_${id}`, choices: [choice] }))
    return `${serverSentEvents(chunks)}data: [DONE]\n\n`
  },
}

function entryOf({ role, content }) {
  if (role === 'assistant') return MODEL
  if (role === 'tool') return { result: textOf(content) }
  return { text: textOf(content) }
}

function toolCall({ id, name, args }, index) {
  return { index, id, type: 'function', function: { name, arguments: JSON.stringify(args) } }
}
