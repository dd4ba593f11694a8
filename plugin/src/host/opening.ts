/** What the model is told before its first tool call. */
import type { Engine } from '../addon.ts'
import type { Context, SessionStart } from './dsh.ts'
import type { Faults } from './faults.ts'
import { notice } from './notice.ts'

const BASH_SECTION_ORDER = 105

export function addPromptSection(ctx: Context, engine: Engine, faults: Faults): void {
  const bashOrder = ctx.systemPrompt.getSectionOrder?.('TOOL_BASH') ?? BASH_SECTION_ORDER
  ctx.systemPrompt.section({
    name: 'dsh-policy:notes',
    order: bashOrder + 1,
    text: () => faults.contain('the prompt section was left out', () => engine.promptSection()) ?? '',
  })
}

export function briefNewSessions(ctx: Context, engine: Engine, faults: Faults): void {
  // Synchronous, because DSH does not wait for this listener before its first request.
  function brief({ agent, source }: SessionStart): void {
    if (source === undefined || source === 'resume') return
    faults.contain('a session started without its briefing', () => {
      const { cwd, id } = agent.session.header
      if (!cwd) return
      const briefing = engine.briefing(cwd, id)
      if (briefing) agent.inject(notice(agent, 'Known blockers in this workspace', briefing))
    })
  }

  // DSH 0.1.6 replaced the first event with the second, which has a `source` only from then on.
  ctx.on('agent/session-start', brief)
  ctx.on('agent/created', brief)
}
