// OpenAI's Responses API.
import { LAST_WORD, MODEL, serverSentEvents, textOf } from './wire.mjs'

export const responses = {
  route: /^\/v1\/responses$/,

  offersTools: (body) => [body, ...body.input].some(({ tools }) => tools?.length > 0),

  entries: (body) => [{ text: textOf(body.instructions) }, ...body.input.map(entryOf)],

  reply(calls, id) {
    const response = { id: `resp_${id}` }
    const items = calls.length > 0 ? calls.map(callItem) : [LAST_ITEM]
    return serverSentEvents([
      { type: 'response.created', response },
      ...items.map((item) => ({ type: 'response.output_item.done', item })),
      { type: 'response.completed', response },
    ])
  },
}

const LAST_ITEM = { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: LAST_WORD }] }

function entryOf(item) {
  if (item.role === 'assistant' || item.type?.endsWith('_call')) return MODEL
  if (item.type?.endsWith('_output')) return { result: textOf(item.output) }
  return { text: textOf(item.content) }
}

/** A tool in a namespace is named `NAMESPACE.TOOL`. One that takes free text is given a string for `args`. */
function callItem({ id, name, args }) {
  const [tool, namespace] = name.split('.').reverse()
  const call = { call_id: id, namespace, name: tool }
  if (typeof args === 'string') return { type: 'custom_tool_call', ...call, input: args }
  return { type: 'function_call', ...call, arguments: JSON.stringify(args) }
}
