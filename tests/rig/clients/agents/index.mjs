// The coding agents under test. Each is described by:
//
//   package, version   what is installed
//   protocol           how it talks to its model
//   hookFile           what `policy setup` writes, under the home
//   command, env       how it starts headless, with nothing to reach but the scripted model
//   files              the JSON settings that it needs under the home
//   tools              its name and arguments for a shell call, a read and an MCP tool
import { join } from 'node:path'
import { ROOT } from '../../programs.mjs'
import { claude } from './claude.mjs'
import { codex } from './codex.mjs'
import { gemini } from './gemini.mjs'
import { opencode } from './opencode.mjs'
import { qwen } from './qwen.mjs'

export { claude, codex, gemini, opencode, qwen }
export const CLIENTS = [claude, codex, gemini, opencode, qwen]

export function installFolder({ name, version }) {
  return join(ROOT, 'tests/.tools/clients', `${name}-${version}`)
}
