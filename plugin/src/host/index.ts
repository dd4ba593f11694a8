/** The host half of the plugin. It translates between DSH and the engine, which makes every decision. */
import { loadAddon } from '../addon.ts'
import { addPolicyCommand } from './command.ts'
import type { Context } from './dsh.ts'
import { Faults } from './faults.ts'
import { addPromptSection, briefNewSessions } from './opening.ts'
import { judgeResults } from './results.ts'
import { serveRoutes } from './routes.ts'

export const name = 'dsh-policy'
export const inject = ['tools', 'systemPrompt']

export function apply(ctx: Context, config: unknown): void {
  const faults = new Faults()
  faults.contain('the plugin is off', () => {
    const addon = loadAddon()
    const engine = new addon.Engine(JSON.stringify(config ?? null), ctx.get('dshHomePath')(), ctx.baseUrl)
    ctx.effect(() => () => faults.contain('the engine did not close', () => engine.close()))

    judgeResults(ctx, engine, faults)
    addPromptSection(ctx, engine, faults)
    briefNewSessions(ctx, engine, faults)
    addPolicyCommand(ctx, engine)
    serveRoutes(ctx, engine)
  })
}
