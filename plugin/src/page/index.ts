/** The browser half of the plugin: a section in DSH's Settings. */
import type { Context } from './dsh.ts'
import { LedgerPage } from './LedgerPage.tsx'
import { en, zh } from './messages.ts'
import css from './page.css'

const ID = 'dsh-policy'

export const inject = ['slots', 'locale']

export function apply(ctx: Context): void {
  ctx.effect(() => ctx.locale.register(ID, { en, zh }))
  ctx.effect(() => {
    const style = document.head.appendChild(document.createElement('style'))
    style.textContent = css
    return () => style.remove()
  })
  const t = ctx.locale.bind(ID)
  ctx.slots.inject('settings.section', () =>
    ctx.slots.register(
      { name: 'settings.section', id: ID, order: 100, label: () => t('title'), locale: ID },
      LedgerPage,
    ),
  )
}
