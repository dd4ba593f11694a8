// Builds the plugin's tarball from a clean checkout and prints its path last.
import { execSync } from 'node:child_process'
import { join } from 'node:path'

const cwd = import.meta.dirname

execSync('npm ci --include=dev --ignore-scripts', { cwd, stdio: ['ignore', process.stderr, 'inherit'] })
execSync('node build/index.mjs', { cwd, stdio: 'inherit' })
const name = execSync('npm pack --ignore-scripts --loglevel=warn', { cwd, encoding: 'utf8' })
console.log(join(cwd, name.trim()))
