// The time that the plugin adds to a bash call in the real DSH, beside DSH's own time for the same calls.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Dsh } from '../rig/dsh.mjs'
import { ROOT } from '../rig/programs.mjs'

const CALLS = 400

/** How many of 100 calls each line is: 85 succeed, 7 are benign and 8 fail. */
const MIX = [
  [24, (n) => `sed -n '${n},${n + 40}p' source.rs`],
  [14, () => 'ls -la'],
  [12, (n) => `grep -n 'step_${n}' source.rs`],
  [8, () => 'git status --short'],
  [10, (n) => `cd . && grep -n fn source.rs | tail -n ${n % 30}`],
  [8, (n) => `cat source.rs | grep step_${n} | wc -l`],
  [6, (n) => `echo ${n} > out.txt && cat out.txt`],
  [2, () => 'cat build.log'],
  [1, () => 'build 2>&1 | tail -n 2000'],
  [4, (n) => `grep -rn absent_${n} source.rs`],
  [3, (n) => `cd . && cat source.rs | grep absent_${n}`],
  [3, (n) => `pipx run tool${n}`],
  [3, (n) => `cat missing_${n}.txt`],
  [1, () => 'cd nowhere && ls'],
  [1, () => 'build --broken'],
].flatMap(([share, line]) => Array(share).fill(line))

const lines = (count, line) => Array.from({ length: count }, (_, n) => `${line(n)}\n`).join('')

/** Gives both means in milliseconds. No call is left out as a warm-up. */
export async function measure() {
  const dsh = await Dsh.create()
  try {
    await dsh.install()
    dsh.write(
      'project/source.rs',
      lines(500, (n) => `fn step_${n}(input: &str) -> usize { input.len() + ${n} }`),
    )
    dsh.write(
      'project/build.log',
      lines(1200, (n) => `   Compiling module-${n} v0.1.${n} (正在编译模块)`),
    )
    dsh.addProgram('build', 'cat build.log; [ -z "$1" ] || { echo "main.c:3:1: error: expected ;" >&2; exit 1; }')

    const config = { plugin: join(dsh.pluginDir, 'lib/index.js'), report: join(dsh.root, 'timings.json') }
    const stopwatch = { id: 'stopwatch', name: join(ROOT, 'tests/rig/stopwatch.mjs'), config }
    dsh.patch({ id: 'dsh-policy', disabled: true }, { insert: [stopwatch] })

    await dsh.session(async (agent) => {
      await agent.bash('git init -q .')
      // A stride that shares no factor with 100 visits the whole mix, interleaved.
      for (let n = 1; n <= CALLS; n++) await agent.bash(MIX[(n * 37) % MIX.length](n))
    })
    if (dsh.warnings.length > 0) throw new Error(dsh.stderr)

    const timings = JSON.parse(readFileSync(config.report, 'utf8'))
    const mean = (key) => timings.reduce((sum, timing) => sum + timing[key], 0) / timings.length
    return { addedMs: mean('addedMs'), callMs: mean('callMs') }
  } finally {
    await dsh.close()
  }
}
