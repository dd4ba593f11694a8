/** Has each tool result judged, and passes the note and any hint or reminder on to the model. */
import type { Engine, Judgement } from '../addon.ts'
import type { Block, Context, Decision, ToolCall, ToolResult } from './dsh.ts'
import type { Faults } from './faults.ts'
import { notice } from './notice.ts'
import { lastText, payloadOf } from './payload.ts'
import { Steps } from './steps.ts'

const UNJUDGED = 'a tool result was passed on unjudged'
/** Another process may hold the ledger. The failure is still recorded; its reminder is left for the next one. */
const REMINDER_WAIT_MS = 500

export function judgeResults(ctx: Context, engine: Engine, faults: Faults): void {
  const steps = new Steps()

  function judge(call: ToolCall, result: ToolResult, decision: Decision | undefined): Judgement | null {
    const { head, stdout, stderr, text } = payloadOf(call, result, {
      timing: steps.timingOf(call),
      sandboxMode: () => ctx.get('sandboxPolicy')?.resolve({ session: call.agent?.session }).mode,
      decision,
    })
    const shown = lastText(decision?.content ?? result.content)?.text ?? ''
    return engine.judge(head, stdout, stderr, text, shown)
  }

  ctx.on('session/event', (session, event) => {
    faults.contain('the step of a call was not noted', () => steps.note(session, event))
  })

  ctx.on('tools/post-execute', async (call, result, next) => {
    let decision: Decision
    try {
      decision = await next()
    } catch (error) {
      // The result is lost, but the engine must still hear of a job that it started or read.
      faults.contain(UNJUDGED, () => judge(call, result, undefined))
      throw error
    }

    try {
      const judgement = judge(call, result, decision)
      if (!judgement?.annotated && !judgement?.reminder) return decision
      return await amend(decision, judgement, call, result)
    } catch (error) {
      faults.report(UNJUDGED, error)
      return decision
    }
  })
}

async function amend(decision: Decision, judgement: Judgement, call: ToolCall, result: ToolResult): Promise<Decision> {
  const amended = { ...decision }
  if (judgement.annotated) {
    amended.content = withLastText(decision.content ?? result.content, judgement.annotated)
  }
  if (!judgement.reminder) return amended

  await within(REMINDER_WAIT_MS, judgement.recorded)
  const reminder = judgement.reminder.collect()
  if (reminder) {
    const message = notice(call.agent, 'Known failure', reminder)
    amended.additionalContexts = [...(decision.additionalContexts ?? []), message]
  }
  return amended
}

function withLastText(blocks: Block[], text: string): Block[] {
  const last = lastText(blocks)
  return blocks.map((block) => (block === last ? { ...block, text } : block))
}

/** The timer also keeps headless DSH from exiting mid-call, since the addon's threads do not. */
async function within(milliseconds: number, promise: Promise<void> | undefined): Promise<void> {
  let timer: NodeJS.Timeout | undefined
  const timeout = new Promise<void>((resolve) => {
    timer = setTimeout(resolve, milliseconds)
  })
  try {
    await Promise.race([promise, timeout])
  } finally {
    clearTimeout(timer)
  }
}
