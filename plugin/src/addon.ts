/** The Rust addon's interface. Each of its functions turns a panic into a thrown error. */
import { existsSync } from 'node:fs'
import { createRequire } from 'node:module'
import { fileURLToPath } from 'node:url'

export interface Addon {
  Engine: new (rowConfig: string, dshHome: string, profile?: string) => Engine
  /** Runs the `policy` command on this process's standard streams and returns its status. */
  runCli(args: string[], script: string): number
}

export interface Engine {
  /**
   * Takes the parts of a `Payload`, and `shown`: the result's text as the other listeners have left it.
   * Gives null for a result that is not to be judged, such as the start of a job.
   */
  judge(head: string, stdout: string, stderr: string, text: string, shown: string): Judgement | null
  promptSection(): string
  briefing(workspace: string, session: string): string | null
  request(json: string): Promise<string>
  close(): void
}

export interface Judgement {
  verdict: 'ok' | 'benign' | 'failure' | 'ignored' | 'unknown'
  /** `shown`, with the note in it. */
  annotated?: string | null
  /** Settles once the failure is counted, without waiting for the disk. */
  recorded?: Promise<void>
  /** Comes with `recorded`. A reminder that is not there yet when it is collected is never sent, nor counted. */
  reminder?: { collect(): string | null }
}

export function loadAddon(): Addon {
  const platform = `${process.platform}-${process.arch}`
  const path = fileURLToPath(new URL(`../native/${platform}.node`, import.meta.url))
  if (!existsSync(path)) {
    throw new Error(`this package has no addon for ${platform}; build one with \`node plugin/pack.mjs\` in a checkout`)
  }
  return createRequire(import.meta.url)(path)
}
