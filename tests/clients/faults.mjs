// Ways for a hook to go wrong. Each starts its fault, and gives a function that ends it.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { renameSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { which } from '../rig/programs.mjs'

/** Where the binary is kept while it is uninstalled or wrapped. */
export function movedBinary(machine) {
  return join(machine.root, 'policy')
}

export function uninstallBinary(machine) {
  renameSync(machine.binary, movedBinary(machine))
  return () => renameSync(movedBinary(machine), machine.binary)
}

export function garblePayloads(machine) {
  return wrapBinary(machine, `cat >/dev/null; echo '{"tool_name": [garbage' |`)
}

/** Only a debug build heeds this variable. */
export function causePanics(machine) {
  return wrapBinary(machine, 'POLICY_TEST_PANIC=1')
}

export function breakPolicy(machine) {
  const file = machine.write('home/.dsh/policy/rules/broken.yml', 'extraRules: [\n')
  return () => rmSync(file)
}

export async function lockLedger(machine) {
  // The lock is held until `cat` reaches the end of its input.
  const holder = spawn(which('flock'), [join(machine.policyHome, 'ledger.db-lock'), 'cat'])
  holder.stdin.write('held\n')
  await once(holder.stdout, 'data')
  return () => {
    holder.stdin.end()
    return once(holder, 'close')
  }
}

function wrapBinary(machine, prefix) {
  const restore = uninstallBinary(machine)
  writeFileSync(machine.binary, `#!/bin/sh\n${prefix} '${movedBinary(machine)}' "$@"\n`, { mode: 0o755 })
  return restore
}
