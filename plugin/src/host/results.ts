/** Has each tool result judged, and passes the note and the reminder on to the model. */
import type { Addon, Engine, Judgement } from '../addon.ts'
import type { Block, Context, ToolCall } from './dsh.ts'
import type { ToolEvent } from './event.ts'
import type { Faults } from './faults.ts'
import { Jobs } from './jobs.ts'
import { notice } from './notice.ts'
import { translate } from './translate.ts'

const UNJUDGED = 'a tool result was passed on unjudged'
/** Another process may hold the ledger. The failure is still recorded; only its reminder is given up. */
const REMINDER_WAIT_MS = 500

export function judgeResults(ctx: Context, addon: Addon, engine: Engine, faults: Faults): void {
  const jobs = new Jobs()

  ctx.on('tools/post-execute', async (call, result, next) => {
    const event = faults.contain(UNJUDGED, () => translate(call, result, jobs))
    const decision = await next()
    try {
      // If another listener blocked the result or replaced its value, the model never sees this outcome.
      if (!event || decision.kind !== 'accept' || 'value' in decision) return decision
      const judgement = judge(engine, call, event)
      if (!judgement) return decision

      const { note, hidden } = judgement
      const amended = { ...decision }
      // A `run_code` program receives the value of a nested call, never its text.
      if (note && !event.head.statusFromText && !call.parent) {
        amended.content = editLastText(decision.content ?? result.content, (text) => addon.annotate(text, note, hidden))
      }
      const reminder = judgement.reminder && (await within(REMINDER_WAIT_MS, judgement.reminder))
      if (reminder) {
        const message = notice(call.agent, 'Repeated failure', reminder)
        amended.additionalContexts = [...(decision.additionalContexts ?? []), message]
      }
      return amended
    } catch (error) {
      faults.report(UNJUDGED, error)
      return decision
    }
  })
}

function judge(engine: Engine, call: ToolCall, { head, stdout, stderr, output }: ToolEvent): Judgement | null {
  const session = call.agent?.session.header
  return engine.judge(
    JSON.stringify({ session: session?.id, workspace: session?.cwd, ...head }),
    stdout,
    stderr,
    output,
  )
}

function editLastText(blocks: Block[], edit: (text: string) => string): Block[] {
  const last = blocks.findLast((block) => block.type === 'text')
  return blocks.map((block) => (block === last ? { ...block, text: edit(block.text ?? '') } : block))
}

/** The timer also keeps headless DSH from exiting mid-call, since the addon's threads do not. */
function within<T>(milliseconds: number, promise: Promise<T>): Promise<T | undefined> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(resolve, milliseconds)
    promise.then(resolve, reject).finally(() => clearTimeout(timer))
  })
}
