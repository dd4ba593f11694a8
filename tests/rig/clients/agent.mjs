import { randomBytes } from 'node:crypto'
import { MODEL } from './protocols/wire.mjs'

/**
 * One session of a client, as its model sees it.
 *
 * Each call gives a step: `results` has the tools' results, and `text` has all that is new to the model. Tests mostly
 * read `text`, since one client puts a hook's words into the result and another into a message beside it.
 */
export class Agent {
  #nextRequest
  #request

  static async start(tools, nextRequest) {
    const agent = new Agent()
    agent.tools = tools
    agent.#nextRequest = nextRequest
    agent.#request = await nextRequest()
    /** All that the model was given before its first call, the system prompt included. */
    agent.opening = agent.conversation
    return agent
  }

  /** All that the latest request gave the model. */
  get conversation() {
    return textOf(this.#request.entries)
  }

  shell(command) {
    return this.together(this.tools.shell(command))
  }

  read(path) {
    return this.together(this.tools.read(path))
  }

  call(tool, args = {}) {
    return this.together([tool, args])
  }

  /** Sends several calls in one step, each as a tool's name and its arguments. */
  async together(...calls) {
    const started = performance.now()
    this.#request.answer(calls.map(([name, args]) => ({ id: `call_${randomBytes(8).toString('hex')}`, name, args })))
    this.#request = await this.#nextRequest()

    const { entries } = this.#request
    const news = entries.slice(entries.lastIndexOf(MODEL) + 1)
    return {
      results: news.filter((entry) => 'result' in entry).map(({ result }) => result),
      text: textOf(news),
      ms: performance.now() - started,
    }
  }

  stop() {
    this.#request.answer([])
  }
}

function textOf(entries) {
  const given = entries.filter((entry) => entry !== MODEL)
  return given.map(({ result, text }) => result ?? text).join('\n')
}
