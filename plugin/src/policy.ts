#!/usr/bin/env node
/** The `policy` command, for those who have the npm package and no cargo. */
import { loadAddon } from './addon.ts'
import { messageOf } from './errors.ts'

const COULD_NOT_RUN = 2

try {
  process.exitCode = loadAddon().runCli(process.argv.slice(2), import.meta.filename)
} catch (error) {
  console.error(`policy: ${messageOf(error)}`)
  process.exitCode = COULD_NOT_RUN
}
