import type { Engine } from '../addon.ts'
import { messageOf } from '../errors.ts'
import type { Context } from './dsh.ts'

/** Adds `/policy`. Its reply goes to the user, not to the model. */
export function addPolicyCommand(ctx: Context, engine: Engine): void {
  ctx.inject(['commands'], ({ commands }) => {
    commands.register({
      name: 'policy',
      description: "Show the policy in force and this workspace's top failures",
      async handler({ agent }) {
        try {
          const workspace = agent?.session.header.cwd
          const text = await engine.request(JSON.stringify({ op: 'summary', workspace }))
          return { kind: 'success', text }
        } catch (error) {
          return { kind: 'error', text: `dsh-policy: ${messageOf(error)}` }
        }
      },
    })
  })
}
