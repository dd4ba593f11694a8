import { buildOutput } from './inputs.mjs'
import { engine, file, growth, judgeBash, medians, POLICY, time, whole } from './timing.mjs'

const list = (count, entry) => Array.from({ length: count }, (_, n) => `  - ${entry(n)}\n`).join('')
const rules = (count) =>
  `extraRules:\n${list(count / 2, (n) => `{command: tool${n}, exitCodes: [3], reason: fine, examples: {match: [tool${n}]}}`)}` +
  `failures:\n${list(count / 2, (n) => `{category: c${n}, regex: 'E${n} in (?<subject>\\S+)', examples: {match: [E${n} in x]}}`)}`

const nested = (open, inner, close, depth) => open.repeat(depth) + inner + close.repeat(depth)
const HOSTILE_LINES = [
  nested('echo $(', 'a; '.repeat(5000), ')', 8),
  nested('[[ -n $(', 'a; '.repeat(5000), ') ]]', 4),
  nested('( ', 'grep x f', ' )', 4000),
  nested('(', '', '', 16_000),
  nested('{', '', '', 16_000),
  nested('${x:-', '', '}', 2700),
  nested('while a; do ', 'grep x f', '; done', 100),
  nested('a | ', 'grep x f', '', 250),
  nested('a || b; ', 'grep x f', '', 80),
  nested('a; ', 'grep x f', '', 1_000_000),
]

export async function* scale() {
  const check = (count) => whole(POLICY, 'check', '--rules', file(`${count}.yml`, rules(count)))
  yield growth('`policy check` of 1,000 and 10,000 rules', ...(await medians(3, check(1000), check(10_000))))

  const event = (bytes) => JSON.stringify({ tool: 'bash', command: 'make', exitCode: 2, output: buildOutput(bytes) })
  const judge = (bytes) => whole(POLICY, 'eval', file(`${bytes}.jsonl`, event(bytes)))
  yield growth('`policy eval` of 1 MB and 10 MB of output', ...(await medians(5, judge(1e6), judge(1e7))))

  const engines = [engine({ record: false }), engine({ record: false, patterns: ['slow:\\w.{0,80}\\d.{0,80}[!?]{3}'] })]
  const output = `${buildOutput(64_000)}bash: line 1: cc: command not found\n`
  const blocked = (judging) => () => judgeBash(judging, { command: 'make', exitCode: 2, stderr: output })
  const [alone, beside] = await medians(100, ...engines.map(blocked))
  yield ['a built-in blocker in 64 KB, alone and beside a slow user pattern', `${time(alone)}; ${time(beside)}`]

  const hostile = (command) => () => judgeBash(engines[0], { command, exitCode: 1 })
  yield ['the slowest of ten hostile lines', time(Math.max(...(await medians(3, ...HOSTILE_LINES.map(hostile)))))]
  for (const judging of engines) judging.close()
}
