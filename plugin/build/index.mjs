// Makes this folder a working plugin. It is the package's `prepare` script, so an install from git runs it too.
import { dirname } from 'node:path'
import { buildAddon } from './addon.mjs'
import { buildBundles } from './bundles.mjs'

const packageDir = dirname(import.meta.dirname)

buildAddon(packageDir, ['--release'])
await buildBundles(packageDir)
