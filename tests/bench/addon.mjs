import assert from 'node:assert/strict'
import { buildOutput } from './inputs.mjs'
import { engine, judgeBash, medians, POLICY, race, time, whole } from './timing.mjs'

/** The built-in patterns as JavaScript would hold them, in the engine's order. */
function regExps() {
  const { failures } = JSON.parse(whole(POLICY, 'list', '--format', 'json')())
  const rank = ({ fallback, kind }) => (fallback ? 2 : kind === 'finding' ? 1 : 0)
  const sources = failures.toSorted((a, b) => rank(a) - rank(b)).flatMap(({ regex, also }) => [regex, ...also])
  return sources.map((source) => {
    const flags = source.startsWith('(?i)') ? 'im' : 'm'
    return new RegExp(source.replace(/^\(\?i\)/, '').replace('\\z', '(?![^])'), flags)
  })
}

export async function* addon() {
  const [judging, patterns, output] = [engine({ record: false }), regExps(), buildOutput(64_000)]
  const failed = { command: 'make', exitCode: 2, stderr: output }
  const [ours, theirs] = await medians(
    200,
    () => assert.equal(judgeBash(judging, failed).verdict, 'failure'),
    () => assert(patterns.find((pattern) => pattern.test(output))),
  )
  judging.close()
  yield race('64 KB of failing build output', ours, 'the patterns as RegExps', theirs)

  const CALLS = 1000
  const recording = engine()
  const succeeded = { command: 'ls -la', exitCode: 0, stdout: 'total 0\n' }
  const [batch] = await medians(100, () => {
    for (let call = 0; call < CALLS; call++) judgeBash(recording, succeeded)
  })
  recording.close()
  yield ['a lone command that succeeds', time(batch / CALLS)]
}
