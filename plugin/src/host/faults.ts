import { messageOf } from '../errors.ts'

/** Keeps the plugin's faults from DSH, where a throw stops the boot, fails a turn or replaces a tool's result. */
export class Faults {
  readonly #reported = new Set<string>()

  /** Tells the user of each consequence once. DSH's own logger prints nothing. */
  report(consequence: string, error: unknown): void {
    if (this.#reported.has(consequence)) return
    this.#reported.add(consequence)
    console.error(`dsh-policy: ${consequence}: ${messageOf(error)}`)
  }

  contain<T>(consequence: string, work: () => T): T | undefined {
    try {
      return work()
    } catch (error) {
      this.report(consequence, error)
      return undefined
    }
  }
}
