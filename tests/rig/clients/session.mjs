// One headless run of a real client against the scripted model.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { Agent } from './agent.mjs'
import { installFolder } from './agents/index.mjs'
import { startModel } from './model.mjs'

export async function runSession(client, place, script) {
  const modules = join(installFolder(client), 'node_modules')
  if (!existsSync(modules)) throw new Error(`${client.name} is missing: run \`source tests/tools.sh && bring_clients\``)

  const model = await startModel(client.protocol)
  const running = start(client, { ...place, modules, url: model.url, key: 'made-up-key', task: 'Run the steps.' })
  const end = () => {
    running.kill()
    model.close()
  }
  // A test that times out leaves its script waiting for ever.
  place.signal.addEventListener('abort', end)

  try {
    const agent = await Agent.start(client.tools, () => running.whileAlive(model.nextRequest()))
    const outcome = await script(agent)
    agent.stop()
    await running.succeeds()
    if (model.refused.length > 0) throw new Error(`${client.name} tried to reach ${model.refused.join(', ')}`)
    return outcome
  } finally {
    place.signal.removeEventListener('abort', end)
    end()
  }
}

function start(client, place) {
  const [program, ...args] = client.command(place)
  const proxy = { HTTP_PROXY: place.url, HTTPS_PROXY: place.url, NO_PROXY: '127.0.0.1,localhost' }
  const child = spawn(program, args, {
    cwd: place.cwd,
    env: { ...place.env, ...proxy, ...client.env(place) },
    stdio: ['ignore', 'pipe', 'pipe'],
    // A process group of its own, so that whatever it started ends with it.
    detached: true,
  })
  const exited = once(child, 'exit')

  let printed = ''
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text) => {
      printed += text
    })
  }

  return {
    whileAlive(promise) {
      const died = exited.then(() => Promise.reject(new Error(`${client.name} ended early:\n${printed}`)))
      return Promise.race([promise, died])
    },

    async succeeds() {
      const [status, signal] = await exited
      if (status !== 0) throw new Error(`${client.name} ended with ${status ?? signal}:\n${printed}`)
    },

    kill() {
      try {
        process.kill(-child.pid, 'SIGKILL')
      } catch (error) {
        if (error.code !== 'ESRCH') throw error
      }
    },
  }
}
