/** Notes the model step and the time at which each call began. DSH tells these to its log, and not to a listener. */
import type { Session, SessionEvent, ToolCall } from './dsh.ts'

export interface Timing {
  step: { turn: number; step: number }
  durationMs: number | undefined
}

interface OpenStep {
  step: Timing['step']
  /** By call id. */
  startTimes: Map<string, number>
}

export class Steps {
  /** A session's calls all end before its next step starts, so only the latest step is kept. */
  readonly #open = new WeakMap<Session, OpenStep>()

  note(session: Session, event: SessionEvent): void {
    switch (event.type) {
      case 'step/start':
        this.#open.set(session, { step: event.data, startTimes: new Map() })
        break
      case 'tool/call':
        this.#open.get(session)?.startTimes.set(event.data.callId, event.time)
        break
      case 'tool/code-dispatch-start':
      case 'tool/ptc-dispatch-start':
        this.#open.get(session)?.startTimes.set(event.data.subCallId, event.time)
        break
    }
  }

  timingOf(call: ToolCall): Timing | undefined {
    const open = call.agent && this.#open.get(call.agent.session)
    if (!open) return undefined
    const startTime = open.startTimes.get(call.callId)
    // The clock may have been set back meanwhile.
    const durationMs = startTime === undefined ? undefined : Math.max(0, Date.now() - startTime)
    return { step: open.step, durationMs }
  }
}
