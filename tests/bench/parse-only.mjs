// The least that any JavaScript judge must do. With `batched` it also avoids readline, and writes once for each read.
import { createReadStream } from 'node:fs'
import { createInterface } from 'node:readline'

const [path, batched] = process.argv.slice(2)
const verdict = (line) => JSON.parse(line) && '{"verdict":"ok"}\n'

if (batched) {
  let unfinished = ''
  for await (const chunk of createReadStream(path, { encoding: 'utf8', highWaterMark: 256 << 10 })) {
    const lines = (unfinished + chunk).split('\n')
    unfinished = lines.pop()
    process.stdout.write(lines.map(verdict).join(''))
  }
} else {
  createInterface({ input: createReadStream(path) }).on('line', (line) => process.stdout.write(verdict(line)))
}
