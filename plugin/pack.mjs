// Builds the plugin's tarball from a clean checkout and prints its path last.
import { execSync } from 'node:child_process'
import { join } from 'node:path'

const cwd = import.meta.dirname

execSync('npm ci --include=dev --ignore-scripts', { cwd, stdio: ['ignore', process.stderr, 'inherit'] })
// Packing runs the `prepare` script, which is the build.
const output = execSync('npm pack --ignore-scripts=false --loglevel=warn', {
  cwd,
  encoding: 'utf8',
  stdio: ['ignore', 'pipe', 'inherit'],
}).trim()
console.log(join(cwd, output.slice(output.lastIndexOf('\n') + 1)))
