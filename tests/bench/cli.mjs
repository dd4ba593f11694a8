import { file, medians, POLICY, race, whole } from './timing.mjs'

const RULES = `
extraRules: [{command: acme plan, exitCodes: [2], reason: changes, examples: {match: [acme plan]}}]
failures: [{category: licence, regex: 'licence for (?<subject>\\S+) has expired'}]`

export async function* cli() {
  const rules = ['--rules', file('small.yml', RULES)]
  const commands = [
    ['`policy check`', 'check', ...rules],
    ['`policy explain` of an answer', 'explain', 'cd src && grep -rn x . | grep y', '--exit', '1'],
    ['`policy explain` of a failure', 'explain', 'cat a', '--stderr', 'cat: a: No such file or directory'],
  ]
  const contenders = commands.map(([, ...args]) => whole(POLICY, ...args))
  const [node, ...ours] = await medians(40, whole(process.execPath, '-e', '0'), ...contenders)
  yield* commands.map(([what], at) => race(what, ours[at], '`node -e 0`', node))
}
