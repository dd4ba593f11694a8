// Google's Gemini API.
import { LAST_WORD, MODEL, serverSentEvents, textOf } from './wire.mjs'

export const generate = {
  route: /^\/.*:streamGenerateContent/,

  offersTools: (body) => body.tools?.some(({ functionDeclarations }) => functionDeclarations?.length > 0),

  entries: (body) => [{ text: textOf(body.systemInstruction?.parts) }, ...body.contents.flatMap(entriesOf)],

  reply(calls) {
    const parts = calls.length > 0 ? calls.map((functionCall) => ({ functionCall })) : [{ text: LAST_WORD }]
    return serverSentEvents([{ candidates: [{ content: { role: 'model', parts }, finishReason: 'STOP' }] }])
  },
}

function entriesOf({ role, parts }) {
  if (role === 'model') return [MODEL]
  return parts.map((part) => {
    if (!part.functionResponse) return { text: textOf(part) }
    return { result: Object.values(part.functionResponse.response).join('\n') }
  })
}
