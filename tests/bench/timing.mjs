import { spawn, spawnSync } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { loadBuiltAddon, ROOT } from '../rig/programs.mjs'

export const POLICY = join(ROOT, 'target/release/policy')
export const HOME = mkdtempSync(join(tmpdir(), 'policy-bench-'))
process.env.DSH_HOME = HOME
delete process.env.POLICY_HOME
process.on('exit', () => rmSync(HOME, { recursive: true, force: true }))

export function file(name, text) {
  writeFileSync(join(HOME, name), text)
  return join(HOME, name)
}

export function engine(row = {}) {
  const { Engine } = loadBuiltAddon()
  return new Engine(JSON.stringify(row), HOME)
}

/** Has an engine judge a bash call, sent as the plugin sends it. */
export function judgeBash(judging, { command, exitCode, stdout = '', stderr = '', session = 's', workspace = '/w' }) {
  const head = {
    tool: 'bash',
    arguments: { command },
    session: { id: session, cwd: workspace },
    audience: 'model',
    shell: { kind: 'foreground', exitCode },
  }
  return judging.judge(JSON.stringify(head), stdout, stderr, '', '')
}

/** Something to time: a whole process, with its output read. */
export const whole =
  (program, ...args) =>
  () => {
    const { status, stdout, stderr } = spawnSync(program, args, { maxBuffer: 1 << 30, cwd: ROOT })
    if (status !== 0) throw new Error(`${program} ${args}: status ${status}\n${stderr}`)
    return stdout
  }

/** A running `policy eval`, with its lines and its peak memory in MB. */
export function evaluator(...args) {
  const child = spawn(POLICY, ['eval', ...args])
  const lines = (input) => createInterface({ input })[Symbol.asyncIterator]()
  const peak = () => /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, 'utf8'))[1] / 1024
  return { input: child.stdin, verdicts: lines(child.stdout), reports: lines(child.stderr), peak }
}

export const percentile = (times, share) => times.toSorted((a, b) => a - b)[Math.floor((times.length - 1) * share)]

/** The median milliseconds of each. They take turns, so that a busy moment hits them alike. */
export async function medians(rounds, ...contenders) {
  const times = contenders.map(() => [])
  for (let round = 0; round < rounds; round++) {
    for (const [at, contender] of contenders.entries()) {
      const start = performance.now()
      await contender()
      times[at].push(performance.now() - start)
    }
  }
  return times.map((each) => percentile(each, 0.5))
}

export function time(ms) {
  const [value, unit] = ms < 1 ? [ms * 1000, 'µs'] : ms < 1000 ? [ms, 'ms'] : [ms / 1000, 's']
  return `${Number(value.toPrecision(value < 100 ? 2 : 3))} ${unit}`
}

export const race = (what, ours, rival, theirs) => [
  what,
  time(ours),
  `${rival} ${time(theirs)}`,
  `${(theirs / ours).toFixed(1)}× as fast`,
]

/** For a job of ten times the size. */
export const growth = (what, small, large) => [
  what,
  `${time(small)}; ${time(large)}`,
  '',
  `${(large / small).toFixed(1)}× the time`,
]
