/** The part of DSH's browser API that the page uses. */
import type { ComponentType } from 'react'
import type { Messages, Translate } from './messages.ts'

export interface Context {
  effect(start: () => () => void): void
  locale: {
    register(namespace: string, languages: Record<string, Messages>): () => void
    bind(namespace: string): Translate
  }
  slots: {
    inject(slot: 'settings.section', fill: () => () => void): void
    register(
      entry: { name: 'settings.section'; id: string; order: number; label: () => string; locale: string },
      component: ComponentType<{ t: Translate }>,
    ): () => void
  }
}
