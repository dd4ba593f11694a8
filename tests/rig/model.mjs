// A model on loopback that a test drives by hand: DSH's request stays open until the test makes the next tool call.
import { EventEmitter, on, once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'

export async function startModel() {
  const inbox = new EventEmitter()
  const requests = on(inbox, 'request')
  const server = createServer(async (request, response) => {
    const { messages, tools } = await json(request)
    const answer = (delta) => {
      const choice = { index: 0, delta, finish_reason: delta.tool_calls ? 'tool_calls' : 'stop' }
      response.writeHead(200, { 'content-type': 'text/event-stream' })
      response.end(`data: ${JSON.stringify({ choices: [choice] })}\n\ndata: [DONE]\n\n`)
    }
    // The one request without tools asks for the session's title.
    if (tools) inbox.emit('request', { messages, answer })
    else answer({ content: 'A scripted session' })
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')

  return {
    url: `http://127.0.0.1:${server.address().port}`,
    nextRequest: async () => (await requests.next()).value[0],
    close: () => server.close().closeAllConnections(),
  }
}

/** One agent session, as its model sees it. */
export class Agent {
  #nextRequest
  #request
  #steps = 0

  static async start(nextRequest) {
    const agent = new Agent()
    agent.#nextRequest = nextRequest
    agent.#request = await nextRequest()
    /** What the model was given, other than the system prompt, before its first call. */
    agent.opening = textsOf(agent.#request.messages, 'user')
    return agent
  }

  get systemPrompt() {
    return textsOf(this.#request.messages, 'system').join('\n')
  }

  /** Calls a tool. Gives the text of its result and the messages that came with it. */
  async call(name, args = {}) {
    const { texts, contexts } = await this.together([name, args])
    return { text: texts[0], contexts }
  }

  /** Sends several calls in one step, each as a tool's name and its arguments. */
  async together(...calls) {
    const tool_calls = calls.map(([name, args], index) => ({
      index,
      id: `call_${this.#steps}_${index}`,
      type: 'function',
      function: { name, arguments: JSON.stringify(args) },
    }))
    this.#steps++
    this.#request.answer({ tool_calls })
    this.#request = await this.#nextRequest()
    const { messages } = this.#request
    const news = messages.slice(messages.findLastIndex(({ role }) => role === 'assistant'))
    return { texts: textsOf(news, 'tool'), contexts: textsOf(news, 'user') }
  }

  bash(command, options) {
    return this.call('bash', { command, description: 'Run a command', ...options })
  }

  stop() {
    this.#request.answer({ content: 'done' })
  }
}

function textsOf(messages, role) {
  return messages.filter((message) => message.role === role).map(({ content }) => content)
}
