// A stand-in for a DSH that cannot run here: a newer release, or one on Windows. The built plugin and its addon are
// real. The stand-in gives them the shapes that DSH's source has, and writes the log that DSH would write.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { ROOT, run, tarball } from './programs.mjs'

// The plugin runs in this process, and must not find the rules and ledger of whoever runs the tests.
delete process.env.POLICY_HOME

tarball() // Packing is what builds the folder.
const { apply } = await import('../../plugin/lib/index.js')

export const ACCEPT = { kind: 'accept' }

export class StandIn {
  listeners = {}
  sections = []
  #disposers = []
  #home = mkdtempSync(join(tmpdir(), 'dsh-'))

  /** Loads the plugin until the test ends. */
  constructor(t) {
    this.reload()
    t.after(() => {
      this.#unload()
      rmSync(this.#home, { recursive: true })
    })
  }

  /** Starts the plugin afresh, as DSH does when its row is edited. */
  reload() {
    this.#unload()
    const services = { dshHomePath: () => this.#home }
    const context = {
      get: (name) => services[name],
      on: (event, listener) => Object.assign(this.listeners, { [event]: listener }),
      inject() {},
      effect: (start) => this.#disposers.push(start()),
      systemPrompt: { section: (section) => this.sections.push(section), getSectionOrder: () => 1000 },
    }
    apply(context, { reminderLocale: 'en' })
  }

  open(header) {
    return new Session(this, { id: 'one', cwd: '/project', version: 4, createdAt: Date.now(), ...header })
  }

  /** Runs the plugin's `policy` command, and parses what it prints. */
  async policy(...args) {
    const command = [join(ROOT, 'plugin/lib/policy.js'), ...args, '--format', 'json']
    const { stdout } = await run(process.execPath, command, { env: { HOME: this.#home, DSH_HOME: this.#home } })
    return JSON.parse(stdout)
  }

  replay(session) {
    const file = join(this.#home, 'session.jsonl')
    writeFileSync(file, session.log.map((row) => `${JSON.stringify(row)}\n`).join(''))
    return this.policy('replay', file)
  }

  #unload() {
    for (const dispose of this.#disposers.splice(0)) dispose()
  }
}

class Session {
  injected = []
  agent = { session: this, inject: (message) => this.injected.push(message) }
  #host
  #steps = 0

  constructor(host, header) {
    this.#host = host
    this.header = header
    this.log = [{ type: 'session', ...header }]
  }

  /**
   * Makes one call in a step of its own, and gives the plugin's decision. `others` plays the listeners inside the
   * plugin, and `spill` is what DSH does to the text after it.
   */
  async finish({ tool, args, value, text, error, others = async () => ACCEPT, spill = (whole) => whole }) {
    const step = { turn: 1, step: ++this.#steps }
    const callId = `call_${step.step}`
    this.#append('step/start', step)
    this.#append('tool/call', { ...step, callId, name: tool, arguments: JSON.stringify(args) })

    const call = { name: tool, callId, arguments: args, agent: this.agent }
    const result = error
      ? { isError: true, error, content: blocksOf(`Error: ${error.message}`) }
      : { isError: false, value, content: blocksOf(text) }
    const decision = await this.#host.listeners['tools/post-execute'](call, result, others)

    const [shown] = decision.content ?? result.content
    const logged = { toolCallId: callId, isError: result.isError, content: blocksOf(spill(shown.text)) }
    const message = this.header.version >= 4 ? logged : { content: [{ type: 'tool-result', ...logged }] }
    this.#append('tool/result', { ...step, message, error: error?.info })
    return decision
  }

  #append(type, data) {
    const row = { type, seq: this.log.length - 1, time: Date.now(), data }
    this.log.push(row)
    this.#host.listeners['session/event'](this, row)
  }
}

function blocksOf(text) {
  return [{ type: 'text', text }]
}
