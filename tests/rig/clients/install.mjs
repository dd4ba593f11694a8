// Installs each pinned client that `tests/.tools` lacks. None of their install scripts is run.
import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs'
import { CLIENTS, installFolder } from './agents/index.mjs'

const FLAGS = ['--ignore-scripts', '--no-audit', '--no-fund', '--no-update-notifier']

for (const client of CLIENTS) {
  const folder = installFolder(client)
  if (existsSync(folder)) continue

  // An install that was interrupted must not pass for a whole one.
  const draft = `${folder}.draft`
  rmSync(draft, { recursive: true, force: true })
  mkdirSync(draft, { recursive: true })
  const spec = `${client.package}@${client.version}`
  execFileSync('npm', ['install', '--prefix', draft, ...FLAGS, spec], { stdio: 'inherit' })
  renameSync(draft, folder)
}
