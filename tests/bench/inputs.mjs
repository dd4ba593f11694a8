// Seeded inputs in the shares and sizes of real agent sessions: a tenth fail, and a call has about 1 KB of output.
let state = 2027
function below(limit) {
  state = (Math.imul(state, 1103515245) + 12345) >>> 0
  return (state >>> 8) % limit
}

const WORDS = 'model field value parse token error query cache index request result config handler schema'.split(' ')
const name = () => `${WORDS[below(WORDS.length)]}_${WORDS[below(WORDS.length)]}`
const path = () => `src/${name()}/${name()}.py`
const lines = (most, line) => Array.from({ length: 1 + below(most) }, () => `${line()}\n`).join('')
const code = (most) => lines(most, () => `    ${name()} = self.${name()}("${name()}", ${below(99)})`)
const frames = () => lines(6, () => `  File "/repo/${path()}", line ${below(900)}, in ${name()}\n    ${name()}()`)
const traceback = (last) => `Traceback (most recent call last):\n${frames()}${last}\n`

/** How many of 100 calls each is, and its command, status and output. */
const MIX = [
  [22, () => [`sed -n '${below(500)},+60p' ${path()}`, 0, code(50)]],
  [16, () => [`cd /repo && grep -rn "${name()}" src | head -20`, 0, code(20)]],
  [12, () => [`cat > t.py << 'EOF'\n${code(50)}EOF\npython t.py`, 0, code(10)]],
  [12, () => ['git diff --stat', 0, lines(9, () => ` ${path()} | 4 ++--`)]],
  [10, () => ['python -m pytest -v 2>&1 | tail -50', 0, lines(40, () => `${path()}::test_${name()} PASSED`)]],
  [15, () => [`ls -la src/${name()}`, 0, lines(25, () => `-rw-r--r-- 1 dev dev ${below(9999)} ${name()}.py`)]],
  [3, () => ['python -m pytest 2>&1 | tail', 0, `${code(20)}FAILED ${path()}::test_${name()} - assert 1 == 2\n`]],
  [3, () => [`cd /repo && grep -n "${name()}" ${path()} | grep def`, 1, '']],
  [3, () => [`python ${path()}`, 1, traceback(`ModuleNotFoundError: No module named '${WORDS[below(5)]}'`)]],
  [2, () => [`python - << 'EOF'\n${code(40)}EOF`, 1, traceback(`KeyError: '${name()}'`)]],
  [1, () => ['go build ./...', 1, `# acme\n./${name()}.go:${below(99)}:2: undefined: ${name()}\n`]],
  [1, () => [`cat ${path()}`, 1, `cat: ${path()}: No such file or directory\n`]],
].flatMap(([share, call]) => Array(share).fill(call))

let made = 0

/** Event lines. A session has 40 calls and a workspace of its own. */
export function events(count) {
  return Array.from({ length: count }, () => {
    const [command, exitCode, output] = MIX[below(MIX.length)]()
    const session = `s${Math.floor(made++ / 40)}`
    return `${JSON.stringify({ tool: 'bash', command, exitCode, output, session, workspace: `/w/${session}` })}\n`
  }).join('')
}

/** A failing build's output of about this many bytes, with Chinese on a fifth of its lines. */
export function buildOutput(bytes) {
  const kinds = [
    () => `   Compiling ${name()} v0.${below(20)}.${below(9)} (/repo/crates/${name()})`,
    () => `[${below(100)}%] Building CXX object src/CMakeFiles/${name()}.dir/${name()}.cpp.o`,
    () => `src/${name()}.c:${below(900)}:${below(80)}: warning: unused variable '${name()}' [-Wunused-variable]`,
    () => `cc -O2 -Wall -Iinclude -c src/${name()}.c -o build/${name()}.o`,
    () => `✓ 正在编译模块 ${name()}，耗时 ${below(900)} 毫秒`,
  ]
  const output = []
  for (let size = 0; size < bytes; size += Buffer.byteLength(output.at(-1))) output.push(`${kinds[below(5)]()}\n`)
  return `${output.join('')}src/main.c:3:1: error: expected ';' before '}' token\nmake: *** [Makefile:2: all] Error 1\n`
}
