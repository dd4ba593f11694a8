// The real DSH in a home and a workspace of its own, talking to the scripted model.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import {
  chmodSync,
  mkdirSync,
  mkdtempSync,
  realpathSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { homedir, tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { createInterface } from 'node:readline'
import { Agent, startModel } from './model.mjs'
import { PATH, run, tarball, which } from './programs.mjs'

/** All that DSH and its agent find on PATH. So `pipx` is missing, and so is Rust, on every machine. */
const PROGRAMS = 'bash cat dirname env git grep ls mkfifo node sed seq sh sleep tail uname wc'.split(' ')

/** How an install reaches this machine's registry, through any proxy. A session gets none of it. */
const REGISTRY_SETTINGS = /^(npm_config_.*|(https?|no)_proxy|NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR))$/i
/** What an install from git needs besides, to compile the addon. */
const BUILD_SETTINGS = /^(CARGO|RUSTUP)_/

export class Dsh {
  #children = []
  #model
  #profile
  stderr = ''

  /** Gives a DSH without the plugin. Call `close` when done. */
  static async create(profile = 'headless') {
    const dsh = new Dsh()
    dsh.#profile = profile
    dsh.#model = await startModel()
    dsh.root = realpathSync(mkdtempSync(join(tmpdir(), 'dsh-')))
    dsh.home = join(dsh.root, 'home')
    dsh.profileDir = join(dsh.home, 'profiles', profile)
    dsh.pluginDir = join(dsh.profileDir, 'node_modules/dsh-policy')
    dsh.workspace = dirname(dsh.write('project/notes.txt', 'one\ntwo\n'))
    mkdirSync(join(dsh.root, 'user'))
    mkdirSync(join(dsh.root, 'bin'))
    for (const program of PROGRAMS) symlinkSync(which(program), join(dsh.root, 'bin', program))
    return dsh
  }

  /** The `dsh-policy:` lines that the user saw in the latest run. */
  get warnings() {
    return this.stderr.split('\n').filter((line) => line.startsWith('dsh-policy:'))
  }

  /** Installs the tarball with only pnpm added to the agent's programs, or any other `spec` with all tools. */
  install(spec) {
    const path = spec ? PATH : `${join(this.root, 'bin')}:${dirname(which('pnpm'))}`
    const env = this.#env({
      npm_config_userconfig: join(homedir(), '.npmrc'),
      ...inherited(REGISTRY_SETTINGS),
      ...(spec ? buildSettings() : {}),
      PATH: path,
      npm_config_store_dir: join(this.root, 'pnpm-store'),
    })
    return run(which('dsh'), ['plugin', '--profile', this.#profile, 'add', spec ?? tarball()], { env, cwd: this.root })
  }

  /** Writes a file under the temporary root and gives its path. */
  write(name, text) {
    const path = join(this.root, name)
    mkdirSync(dirname(path), { recursive: true })
    writeFileSync(path, text)
    return path
  }

  writeRules(text) {
    return this.write('home/policy/rules/mine.yml', text)
  }

  addProgram(name, script) {
    chmodSync(this.write(`bin/${name}`, `#!/bin/sh\n${script}\n`), 0o755)
  }

  /**
   * Sets the profile's rows, as a user does in its `cordis.patch.yml`. The file is replaced in one step. A write in place
   * empties it first: DSH may read it then, and its watcher drops the change that follows within 50 ms.
   */
  patch(...rows) {
    const draft = this.write('cordis.patch.draft', JSON.stringify(rows))
    renameSync(draft, join(this.profileDir, 'cordis.patch.yml'))
  }

  /** Runs the `policy` command that came with the plugin. */
  policy(...args) {
    return run(join(this.profileDir, 'node_modules/.bin/policy'), args, { env: this.#env(), cwd: this.workspace })
  }

  /** Runs headless DSH while `script` plays the model, then waits for DSH to exit by itself. */
  async session(script, env) {
    const child = this.#spawn(['--profile', this.#profile, 'a scripted task'], env)
    const outcome = await this.#play(child, script)
    const [status] = await child.closed
    if (status !== 0) throw new Error(`DSH ended with status ${status}:\n${this.stderr}`)
    return outcome
  }

  /** Starts `dsh web`. */
  async serve(port = 0) {
    const child = this.#spawn(['web', '--no-open', '--host', '127.0.0.1', '--port', String(port)])
    const [line] = await this.#whileAlive(child, once(createInterface(child.stdout), 'line'))
    const url = new URL(line.replace('dsh web: ', ''))
    return {
      url,
      stop: () => stop(child),
      session: async (script, options) => {
        const { sessionId } = await rpc(url, 'session.create', { cwd: this.workspace, ...options })
        await rpc(url, 'session.prompt', { sessionId, mode: 'queue', content: [{ type: 'text', text: 'a task' }] })
        return this.#play(child, script)
      },
    }
  }

  async close() {
    await Promise.all(this.#children.map((child) => stop(child, 'SIGKILL')))
    this.#model.close()
    rmSync(this.root, { recursive: true, maxRetries: 3 })
  }

  async #play(child, script) {
    const agent = await Agent.start(() => this.#whileAlive(child, this.#model.nextRequest()))
    const outcome = await script(agent)
    agent.stop()
    return outcome
  }

  #whileAlive(child, promise) {
    const died = child.closed.then(() => Promise.reject(new Error(`DSH ended early:\n${this.stderr}`)))
    return Promise.race([promise, died])
  }

  #spawn(args, env) {
    const child = spawn(which('dsh'), args, {
      cwd: this.workspace,
      env: this.#env(env),
      stdio: ['ignore', 'pipe', 'pipe'],
    })
    child.closed = once(child, 'close')
    this.stderr = ''
    child.stderr.setEncoding('utf8').on('data', (text) => {
      this.stderr += text
    })
    this.#children.push(child)
    return child
  }

  /** Nothing is inherited, so that no key, endpoint or setting of whoever runs the tests reaches DSH. */
  #env(overrides) {
    return {
      HOME: join(this.root, 'user'),
      PATH: join(this.root, 'bin'),
      LC_ALL: 'C.UTF-8',
      LANGUAGE: 'en',
      DSH_HOME: this.home,
      DSH_PERMISSION_MODE: 'danger-full-access',
      DSH_TELEMETRY_DISABLED: '1',
      DEEPSEEK_API_KEY: 'scripted',
      DEEPSEEK_BASE_URL: this.#model.url,
      DEEPSEEK_SEARCH_BASE_URL: this.#model.url,
      ...overrides,
    }
  }
}

function inherited(names) {
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => names.test(name)))
}

function buildSettings() {
  return {
    CARGO_HOME: join(homedir(), '.cargo'),
    RUSTUP_HOME: join(homedir(), '.rustup'),
    ...inherited(BUILD_SETTINGS),
  }
}

function stop(child, signal = 'SIGTERM') {
  child.kill(signal)
  return child.closed
}

async function rpc(url, method, payload) {
  const response = await fetch(new URL(`api/${method}`, url), {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ type: 'client-request', rpcId: '1', method, payload }),
  })
  const { result } = await response.json()
  if (!result.ok) throw new Error(`${method}: ${JSON.stringify(result.error)}`)
  return result.value
}
