// What the wire protocols share. Each of them has:
//
//   route            the path of a request for the model's next turn
//   offersTools      false for a side request, such as one for the session's title
//   entries(body)    the conversation in order, as `MODEL`, `{ text }` and `{ result }`
//   reply(calls, id) the stream that makes these calls, or that ends the session if there are none

/** Stands for anything that the model itself said. */
export const MODEL = Symbol('model')

export const LAST_WORD = 'done'

/** The text of a string, a part or a list of parts. */
export function textOf(content) {
  const parts = [content ?? []].flat()
  return parts.map((part) => (typeof part === 'string' ? part : (part.text ?? ''))).join('\n')
}

export function serverSentEvents(events) {
  const frames = events.map((event) => {
    const name = event.type ? `event: ${event.type}\n` : ''
    return `${name}data: ${JSON.stringify(event)}\n\n`
  })
  return frames.join('')
}
