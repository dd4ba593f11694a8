import { spawnSync } from 'node:child_process'
import { HOME, medians, POLICY, race } from './timing.mjs'

const payload = (event, command, more) =>
  JSON.stringify({
    hook_event_name: event,
    session_id: 's',
    cwd: HOME,
    tool_name: 'Bash',
    tool_input: { command },
    ...more,
  })
const success = (command, stdout) => payload('PostToolUse', command, { tool_response: { stdout } })

const PAYLOADS = [
  ['a success', success('git status --short', ' M notes.txt')],
  [
    '30 KB of output behind a pipe',
    success('make 2>&1 | tail -1000', 'cc -O2 -c src/part.c -o build/part.o\n'.repeat(800)),
  ],
  [
    'a failure',
    payload('PostToolUseFailure', 'acme', { error: 'Exit code 127\nbash: line 1: acme: command not found' }),
  ],
  ['a briefing', payload('SessionStart')],
]

const given =
  (input, program, ...args) =>
  () =>
    spawnSync(program, args, { input, env: { HOME } })

export async function* hook() {
  const contenders = PAYLOADS.map(([, input]) => given(input, POLICY, 'hook', 'claude'))
  const [node, ...ours] = await medians(40, given('', process.execPath, '-e', '0'), ...contenders)
  yield* PAYLOADS.map(([what], at) => race(`\`policy hook\` for ${what}`, ours[at], '`node -e 0`', node))
}
