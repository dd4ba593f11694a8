import type { JobRead } from './dsh.ts'
import { isShell, statusIsDoubtful, type ToolEvent } from './event.ts'

const ENDING = /^(?:exit code: (?<status>\d+)|signal: (?<signal>\w+))$/
const CANCELLING_SIGNALS = new Set(['SIGTERM', 'SIGKILL'])
const STDERR_HEADING = /^\[stderr\]\n/m
const DROPPED_OUTPUT_NOTICE = /^\[some output was dropped from memory/m
const SANDBOX_NOTICE = /^\[sandbox: /m

/** Follows background jobs: each read holds only new text, and every read of a finished job repeats its status. */
export class Jobs {
  /** A job whose start was not seen, as after a reload of the plugin, may have been read before. */
  readonly #unread = new Set<string>()
  readonly #judged = new Set<string>()

  started(id: string): void {
    this.#unread.add(id)
  }

  lostOutput(id: string): void {
    this.#unread.delete(id)
  }

  /** Gives an event for the first read that finds a shell job finished. */
  read({ text, job }: JobRead): ToolEvent | undefined {
    const isFirstRead = this.#unread.delete(job.id)
    const ending = ENDING.exec(job.detail ?? '')?.groups
    if (!ending || !isShell(job.kind) || this.#judged.has(job.id)) return undefined
    this.#judged.add(job.id)

    const { status, signal } = ending
    const [stdout, stderr = '', ...ambiguous] = text.split(STDERR_HEADING)
    return {
      head: {
        tool: job.kind,
        command: job.label,
        exitCode: status === undefined ? undefined : Number(status),
        signal,
        aborted: signal !== undefined && CANCELLING_SIGNALS.has(signal),
        sandboxDenied: status !== '0' && SANDBOX_NOTICE.test(text),
        partial: !isFirstRead || ambiguous.length > 0 || DROPPED_OUTPUT_NOTICE.test(text),
        statusFromText: statusIsDoubtful(job.kind),
      },
      ...(ambiguous.length > 0 ? { output: text } : { stdout, stderr }),
    }
  }
}
