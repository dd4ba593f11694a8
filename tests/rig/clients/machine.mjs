// A user's machine in a temporary folder: a home, a project, a few programs and the `policy` binary.
import assert from 'node:assert/strict'
import { execFile } from 'node:child_process'
import {
  chmodSync,
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { ROOT, which } from '../programs.mjs'
import { runSession } from './session.mjs'

/** All that a client and its agent find on PATH. So `tox` and `uv` are missing on every machine. */
const PROGRAMS = 'bash cat dirname env git grep head ls node pgrep pkill ps sed seq sh sleep tail uname zsh'.split(' ')

const BINARY = process.env.POLICY_BINARY ?? join(ROOT, 'target/debug/policy')

const MCP_SERVERS = { tracker: { command: process.execPath, args: [join(import.meta.dirname, 'tracker.mjs')] } }

export class Machine {
  #closing = new AbortController()

  /** Call `close` when done. */
  constructor() {
    this.root = realpathSync(mkdtempSync(join(tmpdir(), 'clients-')))
    this.home = join(this.root, 'home')
    this.project = join(this.root, 'project')
    this.policyHome = join(this.home, '.dsh/policy')
    this.binary = join(this.home, '.local/bin/policy')

    this.write('project/a.txt', 'alpha\n')
    for (const folder of ['bin', 'tmp', 'home/.local/bin']) mkdirSync(join(this.root, folder), { recursive: true })
    for (const program of PROGRAMS) symlinkSync(which(program), join(this.root, 'bin', program))
    copyFileSync(BINARY, this.binary)
    // Codex takes its PATH from a login shell, in which /etc/profile has put back the real machine's.
    this.write('home/.profile', `export PATH='${this.#env().PATH}'\n`)
  }

  /** Writes the client's own settings, which keep it quiet. If they are there, nothing may have dropped one. */
  configure(client) {
    for (const [name, settings] of Object.entries(client.files({ mcpServers: MCP_SERVERS }))) {
      const saved = this.readHome(name)
      if (saved === undefined) this.write(`home/${name}`, `${JSON.stringify(settings, null, 2)}\n`)
      else assert.partialDeepStrictEqual(JSON.parse(saved), settings)
    }
  }

  /** Does what a user of `client` does to get the hooks. */
  async setUp(client) {
    this.configure(client)
    await this.output('setup', client.name)
  }

  /** Writes a file under the temporary root and gives its path. */
  write(name, text) {
    const path = join(this.root, name)
    mkdirSync(dirname(path), { recursive: true })
    writeFileSync(path, text)
    return path
  }

  /** The text of a file under the home, if there is one. */
  readHome(name) {
    const path = join(this.home, name)
    return existsSync(path) ? readFileSync(path, 'utf8') : undefined
  }

  writeRules(text) {
    return this.write('home/.dsh/policy/rules/mine.yml', text)
  }

  addProgram(name, script) {
    chmodSync(this.write(`bin/${name}`, `#!/bin/sh\n${script}\n`), 0o755)
  }

  /** Runs `policy` in the project. Gives its `status`, `stdout` and `stderr`. */
  policy(args, binary = this.binary) {
    const options = { cwd: this.project, env: this.#env(), signal: this.#closing.signal }
    return new Promise((resolve) => {
      execFile(binary, args, options, (error, stdout, stderr) => {
        resolve({ status: error ? (error.code ?? error.signal) : 0, stdout, stderr })
      })
    })
  }

  /** Runs `policy`, which must succeed, and gives what it printed. */
  async output(...args) {
    const { status, stdout, stderr } = await this.policy(args)
    if (status !== 0) throw new Error(`policy ${args.join(' ')} ended with ${status}:\n${stdout}${stderr}`)
    return stdout
  }

  /** Runs `client` headless while `script` plays its model, and gives what `script` returns. */
  session(client, script, env) {
    this.configure(client)
    const place = { cwd: this.project, env: this.#env(env), mcpServers: MCP_SERVERS, signal: this.#closing.signal }
    return runSession(client, place, script)
  }

  close() {
    this.#closing.abort()
    rmSync(this.root, { recursive: true, maxRetries: 5 })
  }

  /** Nothing is inherited, so that no key, endpoint or setting of whoever runs the tests gets in. */
  #env(overrides) {
    return {
      HOME: this.home,
      PATH: `${join(this.root, 'bin')}:${dirname(this.binary)}`,
      TMPDIR: join(this.root, 'tmp'),
      SHELL: which('bash'),
      LANG: 'C.UTF-8',
      ...overrides,
    }
  }
}
